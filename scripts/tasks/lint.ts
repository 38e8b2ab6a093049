import { packageCommand, run } from '../setup/commands.js';

const biome = packageCommand('@biomejs/biome', 'biome');
process.exitCode = run(process.execPath, [biome, 'check', '--error-on-warnings', ...process.argv.slice(2)]);
