import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import { expect, test, vi } from 'vitest';
import {
  type CheckpointProject,
  checkpointProject,
  denyReading,
  onRead,
  reasonsOf,
  settle,
} from '../testing/checkpoints.ts';
import { noise, systemError } from '../testing/disk.ts';

const stored = (project: CheckpointProject, id: string, path: string) =>
  project.person('checkpoint_preview', { id, path });
const leftOut = async (project: CheckpointProject, id: string) =>
  reasonsOf(await project.person('checkpoint_left_out', { id }));

/** Gives every file the same times whatever is done to it, as within one tick of the disk's clock. */
function freezeTimes(times: { mtimeMs: number; ctimeMs: number }) {
  for (const call of ['lstatSync', 'fstatSync'] as const) {
    const real = fs[call];
    vi.spyOn(fs, call).mockImplementation((...args) => {
      const stats = real(...args);
      return stats?.isFile() && typeof stats.size === 'number' ? Object.assign(stats, times) : stats;
    });
  }
}

test.each([
  ['a fine clock', 1_900_000_000_003.5, 1_900_000_000_003.5, 2],
  ['a clock that ticks every two seconds', 1_900_000_000_000, 1_900_000_000_000, 1900],
  ['a coarse clock whose change time is the time of creation', 1_900_000_000_000, 1_800_000_000_010, 1900],
])('an edit of the same size in the same tick of %s is noticed', async (_name, mtimeMs, ctimeMs, later) => {
  const project = checkpointProject({ 'fee.md': 'Fee 100' });
  freezeTimes({ mtimeMs, ctimeMs });
  vi.useFakeTimers({ toFake: ['Date'], now: Math.floor(mtimeMs) + later });
  await project.checkpoint();
  project.write({ 'fee.md': 'Fee 900' });
  vi.setSystemTime(mtimeMs + 60_000);
  await project.restart();
  expect(await stored(project, await project.checkpoint(), 'fee.md')).toMatchObject({ text: 'Fee 900' });
});

test('an edit that keeps the size and puts the modification time back is noticed', async () => {
  const project = checkpointProject();
  for (let round = 10; round < 40; round++) {
    project.write({ 'fee.md': `Fee ${round}` });
    fs.utimesSync(project.at('fee.md'), 1000, 1000);
    if (round % 10 === 0) await settle();
    expect(await stored(project, await project.checkpoint(), 'fee.md')).toMatchObject({
      text: `Fee ${round}`,
    });
  }
});

test.each([false, true])(
  'a file that changes while it is read is read again (times frozen: %s)',
  async (frozen) => {
    const project = checkpointProject({ 'log.txt': 'a'.repeat(1_500_000) });
    if (frozen) freezeTimes({ mtimeMs: Date.now() + 9999.5, ctimeMs: Date.now() + 9999.5 });
    let edits = 1;
    onRead(project.at('log.txt'), (really) => {
      const count = really();
      if (edits-- > 0) project.write({ 'log.txt': 'b'.repeat(1_500_000) });
      return count;
    });
    const { text } = await stored(project, await project.checkpoint(), 'log.txt');
    expect([text.length, text.includes('a')]).toEqual([1_500_000, false]);
  },
);

test('a file that never stops changing is reported, and a restore leaves it alone', async () => {
  const project = checkpointProject({ 'log.txt': 'a' });
  const writer = onRead(project.at('log.txt'), (really) => {
    fs.appendFileSync(project.at('log.txt'), 'a');
    return really();
  });
  const checkpointId = await project.checkpoint();
  writer.mockRestore();
  expect(await leftOut(project, checkpointId)).toEqual({ 'log.txt': 'changing' });
  await project.restore({ checkpointId });
  expect(project.read('log.txt')).toMatch(/^aa+$/);
});

test('a folder that cannot be listed is never taken for an empty one', async () => {
  const project = checkpointProject({ 'locked/a.md': 'a' });
  const { readdirSync } = fs;
  const denial = vi.spyOn(fs, 'readdirSync').mockImplementation((folder, options) => {
    if (String(folder).endsWith('locked')) throw systemError('EACCES');
    return readdirSync(folder, options);
  });
  const checkpointId = await project.checkpoint();
  denial.mockRestore();
  expect(reasonsOf((await project.restore({ checkpointId })).plan.unprotected)).toEqual({
    locked: 'unreadable',
  });
  expect(project.read('locked/a.md')).toBe('a');
});

test.runIf(process.platform === 'linux')(
  'a pipe and a name that is not text are reported and left alone',
  async () => {
    const project = checkpointProject({ 'plan.md': 'x' });
    const checkpointId = await project.checkpoint();
    const latin1 = Buffer.from(project.at('caf\xe9.md'), 'latin1');
    fs.writeFileSync(latin1, 'coffee');
    spawnSync('mkfifo', [project.at('pipe')]);
    const { plan } = await project.restore({ checkpointId });
    expect(reasonsOf(plan.unprotected)).toEqual({ 'caf\uFFFD.md': 'unreadable', pipe: 'special' });
    expect([fs.readFileSync(latin1, 'utf8'), project.has('pipe')]).toEqual(['coffee', true]);
  },
);

test.each([
  '[z-a]',
  '[',
  '\\',
  'a\\',
  '(',
  '**/**/[[:x:]',
  '\\[a',
  '\0',
  '!',
  '/',
  '[\\]',
  'a\\\\(',
  '[a-\\]',
])('the malformed pattern %j stops no checkpoint, and the others still apply', async (pattern) => {
  const project = checkpointProject({ '.gitignore': `${pattern}\n*.log`, 'plan.md': 'x', 'run.log': 'x' });
  expect(await leftOut(project, await project.checkpoint())).toEqual({ 'run.log': 'gitignored' });
});

test("the person's exclusions win over .gitignore, and nothing brings in version control", async () => {
  const project = checkpointProject({
    '.gitignore': '.env\n*.log',
    '.env': 'x',
    'a.log': 'x',
    '.git/HEAD': 'x',
  });
  await project.person('checkpoint_settings_change', { exclusions: ['!.env', '!.git'] });
  expect(await leftOut(project, await project.checkpoint())).toEqual({
    '.git': 'version_control',
    'a.log': 'gitignored',
  });
});

test('a missing folder is refused, not saved as an empty one', async () => {
  const project = checkpointProject({ 'plan.md': 'x' });
  const checkpointId = await project.checkpoint();
  fs.rmSync(project.folder, { recursive: true });
  await expect(project.checkpoint()).rejects.toThrow('cannot be opened');
  await expect(project.plan({ checkpointId })).rejects.toThrow('cannot be opened');
  expect(await project.ids()).toEqual([checkpointId]);
});

test.each([
  ['one flat folder', (n: number) => `Scan ${n}.txt`],
  ['many folders', (n: number) => `${n % 20}/${n % 300}/${n}.txt`],
])('after one change among 5,000 files in %s, a checkpoint adds under 50 KB', async (_name, nameOf) => {
  const project = checkpointProject(
    Object.fromEntries(Array.from({ length: 5000 }, (_, n) => [nameOf(n), `${n}`])),
  );
  await project.checkpoint();
  const size = async () => {
    await project.restart();
    return project.packBytes() + fs.statSync(`${project.store}/ledger.sqlite`).size;
  };
  for (const name of [nameOf(2500), 'An early newcomer']) {
    const before = await size();
    project.write({ [name]: noise(10_000, name) });
    await project.checkpoint();
    expect((await size()) - before - 10_000).toSatisfy((added: number) => added > 0 && added < 50_000);
  }
});

test('the app takes a checkpoint only when something has changed, and the setting is on', async () => {
  const project = checkpointProject({ 'plan.md': 'one' });
  const countAfter = async (change: () => unknown) => {
    await change();
    await project.server().checkpointIfChanged();
    return (await project.ids()).length;
  };
  expect(await countAfter(() => {})).toBe(1);
  expect(await countAfter(() => project.write({ 'plan.md': 'one', 'node_modules/a.js': 'x' }))).toBe(1);
  expect(await countAfter(() => project.write({ 'plan.md': 'two' }))).toBe(2);
  expect(await countAfter(() => fs.mkdirSync(project.at('empty')))).toBe(3);
  expect((await project.timeline()).checkpoints[1]).toMatchObject({
    origin: { type: 'app' },
    changes: { added: 0, changed: 1, removed: 0 },
  });

  expect(project.server().quietSecondsForCheckpoint).toBe(30);
  await project.person('checkpoint_settings_change', { automatic: false });
  expect(project.server().quietSecondsForCheckpoint).toBeUndefined();
  expect(await countAfter(() => project.write({ 'plan.md': 'three' }))).toBe(3);
});

test('the app saves a file that has become readable, even as another stops being so', async () => {
  const project = checkpointProject({ 'a.md': 'a', 'b.md': 'b' });
  denyReading('a.md');
  await project.server().checkpointIfChanged();
  vi.restoreAllMocks();
  project.write({ 'b.md': 'c' });
  denyReading('b.md');
  await project.server().checkpointIfChanged();
  expect(await stored(project, (await project.ids())[1], 'a.md')).toMatchObject({ text: 'a' });
});

test('the first checkpoint of a very large folder waits for the person', async () => {
  const project = checkpointProject({ 'film.mov': 'x' });
  fs.truncateSync(project.at('film.mov'), 3e9);
  await project.server().checkpointIfChanged();
  expect(await project.ids()).toEqual([]);
  expect(await project.person('checkpoint_estimate', {})).toEqual({
    files: 1,
    bytes: 3e9,
    waitsForPerson: true,
  });
});
