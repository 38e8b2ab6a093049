import { spawnSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import { delimiter, dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';

export const ROOT = fileURLToPath(new URL('../..', import.meta.url));
/** Programs installed for this clone alone. */
export const TOOLS = join(ROOT, '.tools');

/**
 * Runs a program in the foreground, from the repository's root.
 * @param {string} program
 * @param {string[]} args
 * @param {import('node:child_process').SpawnSyncOptions} [options]
 * @returns {number} its exit status, or 1 if it could not start or was killed
 */
export function run(program, args, options) {
  const { status, error } = spawnSync(program, args, { cwd: ROOT, stdio: 'inherit', ...options });
  if (error) console.error(`Could not run ${program}: ${error.message}`);
  return status ?? 1;
}

/**
 * @param {string} program
 * @param {string[]} args
 * @returns {string} what it printed; empty if it could not start
 */
export function outputOf(program, args) {
  return spawnSync(program, args, { encoding: 'utf8' }).stdout ?? '';
}

/**
 * @param {string} args constant words only: on Windows npm is a batch file, which needs a shell
 * @returns {number} npm's exit status
 */
export function npm(args) {
  return run(`npm ${args}`, [], { shell: true });
}

/**
 * @param {string} name an installed package
 * @param {string} command one of its `bin` names
 * @returns {string} the script behind that command, which Node can run on any system
 */
export function packageCommand(name, command) {
  const manifest = join(ROOT, 'node_modules', name, 'package.json');
  const { bin } = JSON.parse(readFileSync(manifest, 'utf8'));
  return join(dirname(manifest), typeof bin === 'string' ? bin : bin[command]);
}

/**
 * @param {string} program
 * @returns {boolean}
 */
export function isOnPath(program) {
  const file = process.platform === 'win32' ? `${program}.exe` : program;
  return (process.env.PATH ?? '').split(delimiter).some((folder) => existsSync(join(folder, file)));
}

/**
 * Stops, naming the one command that would fix the problem.
 * @param {string} problem
 * @param {string} command
 * @returns {never}
 */
export function giveUp(problem, command) {
  console.error(`\n${problem} Run this, then try again:\n\n  ${command}\n`);
  process.exit(1);
}
