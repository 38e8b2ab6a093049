import { buildEverything } from '../build/everything.ts';
import { run } from '../setup/commands.js';

await buildEverything();
process.exitCode = run(process.execPath, ['e2e/bench/index.ts', ...process.argv.slice(2)]);
