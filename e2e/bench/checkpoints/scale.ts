import assert from 'node:assert/strict';
import { appendFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import type { Sandbox } from '../../support/sandbox.ts';
import { atMost, type Figure, median, megabytes, milliseconds, times } from '../support/figures.ts';
import { timed } from '../support/measure.ts';
import { startCairn } from './contenders.ts';
import { CHANGED_FILES, copyPackages, editFiles } from './tree.ts';

/** Large files are left out, so that the time is that of the number of files and not of their bytes. */
const LARGEST_FILE = 8_000;
const ROUNDS = 3;
const EDITS_EACH_ROUND = 3;

function makeTree(sandbox: Sandbox, copies: number) {
  const folder = sandbox.folder(`${copies} copies`);
  const files = Array.from({ length: copies }, (_, copy) => {
    const copied = copyPackages(join(folder, `copy ${copy}`), LARGEST_FILE);
    // Equal copies would be stored once.
    for (const file of copied) appendFileSync(file, `\n${copy}`);
    return copied;
  }).flat();
  const samples: Record<'first' | 'changed' | 'restore', number[]> = { first: [], changed: [], restore: [] };
  return { folder, files, samples, heading: `${files.length.toLocaleString('en')} files`, peak: 0 };
}

export async function tenTimesTheFiles(sandbox: Sandbox): Promise<Figure[]> {
  const trees = [makeTree(sandbox, 1), makeTree(sandbox, 10)];
  for (let round = 0; round < ROUNDS; round++) {
    for (const tree of trees) {
      const { server, save, saveAndGoBack, fileCount } = await startCairn(sandbox, tree.folder);
      tree.samples.first.push(await timed(save));
      for (let edit = 0; edit < EDITS_EACH_ROUND; edit++) {
        editFiles(tree.files, edit);
        tree.samples.changed.push(await timed(save));
      }
      editFiles(tree.files, round);
      tree.samples.restore.push(await timed(saveAndGoBack));
      assert.equal(await fileCount(), tree.files.length, 'The checkpoint does not hold every file');
      tree.peak = Math.max(tree.peak, await server.peakMemory());
      await server.stop();
      rmSync(server.home, { recursive: true });
    }
  }

  const figure = (name: string, kind: 'first' | 'changed' | 'restore'): Figure => {
    const medians = trees.map(({ samples }) => median(samples[kind]));
    const ratio = medians[1] / medians[0];
    const values = Object.fromEntries(
      trees.map(({ heading }, index) => [heading, milliseconds(medians[index])]),
    );
    return { name, values: { ...values, Growth: times(ratio) }, target: atMost(ratio, 12) };
  };
  return [
    figure('First checkpoint', 'first'),
    figure(`After ${CHANGED_FILES} files change`, 'changed'),
    figure('Plan, safety copy and restore', 'restore'),
    {
      name: 'Peak memory',
      values: Object.fromEntries(trees.map(({ heading, peak }) => [heading, megabytes(peak)])),
    },
  ];
}
