import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { isOnPath, run, TOOLS } from './commands.js';

const FOLDER = join(TOOLS, 'restic');

/** The restic program that benchmarks compare with, if there is one or it can be put in `.tools`. */
export function findRestic(): string | undefined {
  const installed = join(FOLDER, 'bin', 'restic');
  if (!existsSync(installed) && isOnPath('micromamba')) {
    console.log('Installing restic in .tools/restic.');
    run('micromamba', ['create', '-y', '-q', '-p', FOLDER, '-c', 'conda-forge', 'restic']);
  }
  if (existsSync(installed)) return installed;
  return isOnPath('restic') ? 'restic' : undefined;
}
