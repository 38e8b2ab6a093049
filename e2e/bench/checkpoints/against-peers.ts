import assert from 'node:assert/strict';
import { appendFileSync, readFileSync, rmSync, statSync } from 'node:fs';
import { dirname } from 'node:path';
import { outputOf } from '../../../scripts/setup/commands.js';
import { findRestic } from '../../../scripts/setup/restic.ts';
import type { Sandbox } from '../../support/sandbox.ts';
import {
  atMost,
  type Figure,
  kilobytes,
  median,
  megabytes,
  milliseconds,
  times,
} from '../support/figures.ts';
import { bytesIn, timed } from '../support/measure.ts';
import { type Contender, type Start, startCairn, startGit, startRestic } from './contenders.ts';
import { CHANGED_FILES, copyPackages, editFiles } from './tree.ts';

const FIRST_ROUNDS = 3;
const LATER_ROUNDS = 5;

type Samples = Record<'first' | 'disk' | 'changed' | 'restore', number[]>;

interface Entrant {
  name: string;
  start: Start;
  /** Its own copy of the tree, so that one's restore does not make another read files again. */
  folder: string;
  files: string[];
  samples: Samples;
  contender: Contender;
}

/** Each takes its turn at going first. */
function inTurn(entrants: Entrant[], round: number): Entrant[] {
  return entrants.map((_, index) => entrants[(index + round) % entrants.length]);
}

async function enter(sandbox: Sandbox, name: string, start: Start): Promise<Entrant> {
  const folder = sandbox.folder(name);
  const files = copyPackages(folder);
  const samples = { first: [], disk: [], changed: [], restore: [] };
  return { name, start, folder, files, samples, contender: await start(sandbox, folder) };
}

async function firstCheckpoint(sandbox: Sandbox, entrant: Entrant): Promise<void> {
  const { name, start, folder, files, samples } = entrant;
  if (samples.first.length > 0) {
    await entrant.contender.stop?.();
    rmSync(entrant.contender.store, { recursive: true });
    entrant.contender = await start(sandbox, folder);
  }
  const { contender } = entrant;
  samples.first.push(await timed(contender.save));
  samples.disk.push(bytesIn(contender.store));
  assert.equal(await contender.fileCount(), files.length, `${name} does not hold every file`);
}

async function changeAndRestore({ name, files, samples, contender }: Entrant, round: number): Promise<void> {
  const edited = editFiles(files, round);
  const contents = (): Buffer[] => edited.map((file) => readFileSync(file));
  samples.changed.push(await timed(contender.save));
  const saved = contents();
  editFiles(files, round);
  samples.restore.push(await timed(contender.saveAndGoBack));
  assert.deepEqual(contents(), saved, `${name} did not put the files back`);
}

/** The more of two hard cases, the widest folder and the deepest, with the small file's own content counted in. */
async function bytesAddedByOneFile({ files, contender }: Entrant): Promise<number> {
  const folders = [...Map.groupBy(files, dirname).values()];
  const widest = folders.toSorted((a, b) => b.length - a.length)[0];
  const deepest = files.toSorted((a, b) => b.split(/[\\/]/).length - a.split(/[\\/]/).length);
  const added: number[] = [];
  await contender.save();
  for (const candidates of [widest, deepest.slice(0, 10)]) {
    const [smallest] = candidates.toSorted((a, b) => statSync(a).size - statSync(b).size);
    const before = bytesIn(contender.store);
    appendFileSync(smallest, '\n');
    await contender.save();
    added.push(bytesIn(contender.store) - before);
  }
  return Math.max(...added);
}

export async function againstPeers(sandbox: Sandbox): Promise<Figure[]> {
  const restic = findRestic();
  const entrants = [await enter(sandbox, 'Cairn', startCairn), await enter(sandbox, 'git', startGit)];
  if (restic) entrants.push(await enter(sandbox, 'restic', startRestic.bind(undefined, restic)));
  const [cairn, git] = entrants;
  const bytes = bytesIn(cairn.folder);
  assert(cairn.files.length >= 15_000 && bytes >= 150e6, 'The tree is too small to judge by');
  console.log(
    [
      `${cairn.files.length.toLocaleString('en')} files, ${megabytes(bytes)}`,
      outputOf('git', ['version']).trim(),
      restic
        ? outputOf(restic, ['version']).split(' compiled')[0]
        : 'restic is not installed, so it is left out',
    ].join('; '),
  );

  for (let round = 0; round < FIRST_ROUNDS; round++) {
    for (const entrant of inTurn(entrants, round)) await firstCheckpoint(sandbox, entrant);
  }
  const added = await bytesAddedByOneFile(cairn);
  for (let round = 0; round < LATER_ROUNDS; round++) {
    for (const entrant of inTurn(entrants, round)) await changeAndRestore(entrant, round);
  }

  const figure = (name: string, kind: keyof Samples, limit: number, shown = milliseconds): Figure => {
    const ratio = median(cairn.samples[kind]) / median(git.samples[kind]);
    const values = Object.fromEntries(entrants.map((each) => [each.name, shown(median(each.samples[kind]))]));
    return { name, values: { ...values, 'Cairn / git': times(ratio) }, target: atMost(ratio, limit) };
  };
  return [
    figure('First checkpoint', 'first', 0.5),
    figure('Its size on disk', 'disk', 1, megabytes),
    figure(`After ${CHANGED_FILES} files change`, 'changed', 1.25),
    figure('Plan, safety copy and restore', 'restore', 2),
    {
      name: 'Added by one changed file',
      values: { Cairn: kilobytes(added) },
      target: { text: 'under 50 KB', met: added < 50_000 },
    },
  ];
}
