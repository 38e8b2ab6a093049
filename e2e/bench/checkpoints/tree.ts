import { appendFileSync, copyFileSync, lstatSync, mkdirSync } from 'node:fs';
import { dirname, join, relative, sep } from 'node:path';
import { ROOT } from '../../support/sandbox.ts';
import { filesIn } from '../support/measure.ts';

const PACKAGES = join(ROOT, 'node_modules');
export const CHANGED_FILES = 30;

/** A name that some tool would leave out or obey gets another, so that all of them hold everything. */
function plainName(name: string): string {
  return name === 'node_modules' ? 'packages' : name.replace(/^\./, 'dot-');
}

/** Copies this project's installed packages, which are a real tree, and gives the new files. */
export function copyPackages(folder: string, largestFile = Number.POSITIVE_INFINITY): string[] {
  return filesIn(PACKAGES).flatMap((source) => {
    const stats = lstatSync(source);
    if (!stats.isFile() || stats.size > largestFile) return [];
    const target = join(folder, ...relative(PACKAGES, source).split(sep).map(plainName));
    mkdirSync(dirname(target), { recursive: true });
    copyFileSync(source, target);
    return target;
  });
}

/** Adds a line to source files spread evenly through the tree, different ones each round, and gives them. */
export function editFiles(files: string[], round: number, count = CHANGED_FILES): string[] {
  const sources = files.filter((file) => /\.(js|ts|md)$/.test(file));
  const edited = Array.from(
    { length: count },
    (_, index) =>
      sources[(Math.floor(((index + 0.5) * sources.length) / count) + round * 7) % sources.length],
  );
  for (const file of edited) appendFileSync(file, `\n// Edited in round ${round}\n`);
  return edited;
}
