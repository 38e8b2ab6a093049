import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { giveUp, npm, ROOT } from './commands.js';

/**
 * @param {string} root a folder with a `package-lock.json`
 * @returns {string[]} the locked packages that are absent or at another version
 */
export function unsatisfiedPackages(root) {
  /** @type {{ packages: Record<string, { version: string, optional?: boolean }> }} */
  const lock = JSON.parse(readFileSync(join(root, 'package-lock.json'), 'utf8'));
  return Object.entries(lock.packages)
    .filter(([path, { version, optional }]) => {
      if (path === '') return false;
      const manifest = join(root, path, 'package.json');
      // The lock also lists the builds for every other system, as optional.
      if (!existsSync(manifest)) return !optional;
      return JSON.parse(readFileSync(manifest, 'utf8')).version !== version;
    })
    .map(([path]) => path);
}

/** @returns {void} */
export function ensurePackages() {
  if (unsatisfiedPackages(ROOT).length === 0) return;
  console.log('Installing packages.');
  // `npm ci` empties node_modules first, which would break whatever is running from it.
  const verb = existsSync(join(ROOT, 'node_modules')) ? 'install --no-save' : 'ci';
  // Every native package ships its binaries, but npm would still call node-gyp, which needs Python and make.
  const command = `${verb} --include=dev --ignore-scripts`;
  if (npm(command) !== 0) giveUp('The packages could not be installed.', `npm ${command}`);
}
