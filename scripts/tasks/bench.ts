import { buildApp } from '../build/app.ts';
import { run } from '../setup/commands.js';

await buildApp();
process.exitCode = run(process.execPath, ['e2e/bench/index.ts', ...process.argv.slice(2)]);
