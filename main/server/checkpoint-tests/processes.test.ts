import { execFile, spawnSync } from 'node:child_process';
import os from 'node:os';
import path from 'node:path';
import { promisify } from 'node:util';
import { expect, test } from 'vitest';
import { temporaryFolder } from '../../storage/testing/fixtures.ts';
import { checkpointProject } from '../testing/checkpoints.ts';

const SCRIPT = path.join(import.meta.dirname, '../testing/checkpoint-process.ts');
const SMALL_DISK = [
  '--user',
  '--map-root-user',
  '--mount',
  'sh',
  '-c',
  'mount -t tmpfs -o size=16m tmpfs "$0" && exec "$@"',
];
const canMount = spawnSync('unshare', [...SMALL_DISK, os.tmpdir(), 'true']).status === 0;

const run = promisify(execFile);
const within = (base: string) => ({
  env: { PATH: process.env.PATH, HOME: path.join(base, 'user'), CAIRN_HOME: path.join(base, 'home') },
});
const argumentsFor = (scenario: string, base: string) => [
  SCRIPT,
  scenario,
  path.join(base, 'home'),
  path.join(base, 'Alder'),
];

test('a process killed in the middle of a restore frees the lock, and another finishes and undoes it', async () => {
  const project = checkpointProject({ a: 'old', b: 'old', c: 'old' });
  const [then, checkpointId] = [project.holdings(), await project.checkpoint()];
  project.write({ a: 'new', b: 'new', c: 'new', d: 'new' });
  const now = project.holdings();
  await expect(
    run(process.execPath, [...argumentsFor('killed', project.base), checkpointId], within(project.base)),
  ).rejects.toThrow();
  expect([...project.disk().keys()].sort()).toEqual([expect.stringMatching(/\.tmp$/), 'a', 'b', 'c']);

  const [{ id, state }] = (await project.timeline()).restores;
  expect([state, ...Array.from(project.disk().keys(), project.read)]).toEqual([
    'interrupted',
    'old',
    'new',
    'new',
  ]);
  const finished = await project.restore({ finish: id });
  expect(project.holdings()).toEqual(then);
  await project.restore({ undo: finished.id });
  expect(project.holdings()).toEqual(now);
  await project.expectSound();
});

test('two processes that take, delete and check at once lose nothing', async () => {
  const project = checkpointProject({ 'shared.md': 'Shared', one: '', two: '' });
  const outputs = await Promise.all(
    ['one', 'two'].map((name) =>
      run(process.execPath, [...argumentsFor('busy', project.base), name], within(project.base)),
    ),
  );
  const kept = outputs.flatMap(({ stdout }) => JSON.parse(stdout));
  expect((await project.ids()).sort()).toEqual(kept.map(({ id }) => id).sort());
  expect(kept).toHaveLength(12);
  for (const { id, name, text } of kept) {
    expect(await project.person('checkpoint_preview', { id, path: name })).toMatchObject({ text });
  }
  await project.expectSound();
});

test.skipIf(!canMount)(
  'capture, restore and clean-up lose nothing on a really full disk (needs a private mount)',
  async () => {
    const base = temporaryFolder();
    const { stdout } = await run(
      'unshare',
      [...SMALL_DISK, base, process.execPath, ...argumentsFor('full', base)],
      within(base),
    );
    // Each was refused at least once, and got through at least once, in the nine rounds.
    for (const refusals of Object.values<number>(JSON.parse(stdout))) expect(refusals % 9).toBeGreaterThan(0);
  },
);
