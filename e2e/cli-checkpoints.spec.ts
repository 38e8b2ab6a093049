import { spawn } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import {
  existsSync,
  globSync,
  readdirSync,
  readFileSync,
  rmSync,
  truncateSync,
  writeFileSync,
} from 'node:fs';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { setTimeout as delay } from 'node:timers/promises';
import { CLI, cairn, expect, expectSoundStore, type Sandbox, test } from './support/index.ts';

function setUp(sandbox: Sandbox, files: Record<string, string>) {
  const folder = sandbox.folder('Alder', files);
  const checkpoint = (args: string[], cwd = folder) => {
    const { status, stdout } = cairn(sandbox, ['checkpoint', ...args, '--json'], cwd);
    return { status, ...JSON.parse(stdout) };
  };
  return {
    folder,
    checkpoint,
    carryOut: (args: string[], cwd = folder) =>
      checkpoint([...args, '--confirm', checkpoint(args, cwd).planId], cwd),
    read: (path: string) => readFileSync(join(folder, path), 'utf8'),
    write: (changed: Record<string, string>) => sandbox.folder('Alder', changed),
    stored: (suffix: string) => globSync(join(sandbox.cairnHome, `projects/*/objects/packs/*${suffix}`)),
    /** Presses Ctrl+C as soon as the command has got this far. */
    async interrupt(args: string[], hasBegun: () => boolean) {
      const child = spawn(process.execPath, [CLI, 'checkpoint', ...args, '--json'], {
        cwd: folder,
        env: sandbox.env,
      });
      sandbox.onDispose(() => child.kill('SIGKILL'));
      const ended = Promise.all([text(child.stdout), once(child, 'exit')]);
      while (child.exitCode === null && !hasBegun()) await delay(2);
      child.kill('SIGINT');
      const [output, [status]] = await ended;
      return { status, ...JSON.parse(output) };
    },
  };
}

const paths = (rows: { path: string }[]) => rows.map(({ path }) => path);
const manyFiles = (count: number) =>
  Object.fromEntries(
    Array.from({ length: count }, (_, number) => [`notes/meeting ${number}.md`, `Minutes ${number}`]),
  );

test('a restore prints its plan, does just that once confirmed, and can be undone', ({ sandbox }) => {
  const { folder, checkpoint, carryOut, read, write } = setUp(sandbox, {
    'brief.md': 'First',
    'fees.md': 'Fixed',
    'node_modules/a.js': 'Left out',
  });
  const { id, ...created } = checkpoint(['create', '--label', 'Signed off']);
  expect(created).toMatchObject({
    status: 0,
    project: { folder },
    files: 2,
    unprotected: [{ path: 'node_modules' }],
  });
  expect(checkpoint(['list']).checkpoints).toMatchObject([
    { id, label: 'Signed off', origin: { type: 'command' } },
  ]);

  write({ 'brief.md': 'Second', 'draft.md': 'New' });
  rmSync(join(folder, 'fees.md'));
  const plan = checkpoint(['restore', id]);
  expect(plan).toMatchObject({
    status: 0,
    delete: [{ path: 'draft.md' }],
    overwrite: [{ path: 'brief.md' }],
    recreate: [{ path: 'fees.md' }],
    unprotected: [{ path: 'node_modules' }],
  });
  const printed = cairn(sandbox, ['checkpoint', 'restore', id], folder).stdout;
  expect(printed).toMatch(/Will be deleted: 1\n {2}draft\.md\nWill be overwritten/);
  expect(printed).toContain(`--confirm ${plan.planId}`);
  expect(read('brief.md')).toBe('Second');

  const { status, restoreId } = checkpoint(['restore', id, '--confirm', plan.planId]);
  expect(status).toBe(0);
  expect(readdirSync(folder)).toEqual(['brief.md', 'fees.md', 'node_modules']);
  expect(['brief.md', 'fees.md'].map(read)).toEqual(['First', 'Fixed']);

  expect(carryOut(['undo', restoreId])).toMatchObject({ status: 0, state: 'done' });
  expect(readdirSync(folder)).toEqual(['brief.md', 'draft.md', 'node_modules']);
  expect(['brief.md', 'draft.md'].map(read)).toEqual(['Second', 'New']);
  expectSoundStore(sandbox, folder);
});

test('an edit after the plan voids it', ({ sandbox }) => {
  const { checkpoint, read, write } = setUp(sandbox, { 'brief.md': 'First' });
  const { id } = checkpoint(['create']);
  write({ 'brief.md': 'Second' });
  const { planId } = checkpoint(['restore', id]);
  write({ 'brief.md': 'Third' });
  const refused = checkpoint(['restore', id, '--confirm', planId]);
  expect(refused).toMatchObject({ status: 1, voided: true, overwrite: [{ path: 'brief.md' }] });
  expect(refused.planId).not.toBe(planId);
  expect(read('brief.md')).toBe('Third');
});

test('--path starts from where the command is run, and --copy overwrites nothing', ({ sandbox }) => {
  const all = (content: string) => ({ 'a.md': content, 'notes/a.md': content, 'notes/b.md': content });
  const { folder, checkpoint, carryOut, read, write } = setUp(sandbox, all('Old'));
  const notes = join(folder, 'notes');
  const { id, files } = checkpoint(['create'], folder);
  expect(checkpoint(['create'], notes)).toMatchObject({ project: { folder }, files });
  write(all('New'));
  const elsewhere = checkpoint(
    ['restore', id, '--project', folder, '--path', 'a.md', '--path', 'notes/b.md'],
    notes,
  );
  expect(paths(elsewhere.overwrite)).toEqual(['a.md', 'notes/b.md']);
  for (const path of ['', '../..', 'typo.md']) {
    expect(checkpoint(['restore', id, '--path', path], notes), path).toMatchObject({ status: 1, error: {} });
  }

  expect(carryOut(['restore', id, '--path', 'a.md'], notes).status).toBe(0);
  expect(carryOut(['restore', id, '--path', 'b.md', '--copy'], notes).status).toBe(0);
  expect(Object.keys(all('')).map(read)).toEqual(['New', 'Old', 'New']);
  expect(globSync('notes/b (from *).md', { cwd: folder }).map(read)).toEqual(['Old']);
});

test('a damaged copy fails the restore by name, before any write', ({ sandbox }) => {
  const { checkpoint, carryOut, read, write, stored } = setUp(sandbox, {
    'scan.txt': randomBytes(300_000).toString('hex'),
  });
  const { id } = checkpoint(['create']);
  write({ 'scan.txt': 'Newer' });
  const [pack = ''] = stored('.pack');
  const bytes = readFileSync(pack);
  bytes[1000] ^= 1;
  writeFileSync(pack, bytes);

  expect(carryOut(['restore', id])).toMatchObject({
    status: 1,
    error: { code: 'damaged', message: expect.stringContaining('scan.txt') },
  });
  expect(checkpoint(['restore', id])).toMatchObject({
    status: 1,
    unprotected: [{ path: 'scan.txt', reason: 'damaged' }],
  });
  expect(read('scan.txt')).toBe('Newer');
});

test('a long plan reaches a slow reader whole', async ({ sandbox }) => {
  const { folder, checkpoint, write } = setUp(sandbox, { 'notes/first.md': '' });
  const { id } = checkpoint(['create']);
  write(manyFiles(3000));
  const child = spawn(process.execPath, [CLI, 'checkpoint', 'restore', id, '--json'], {
    cwd: folder,
    env: sandbox.env,
  });
  await once(child.stdout, 'readable');
  await delay(500);
  expect(paths(JSON.parse(await text(child.stdout)).delete)).toEqual(Object.keys(manyFiles(3000)).sort());
});

test.describe('Ctrl+C', () => {
  test.skip(process.platform === 'win32', 'Windows cannot send it to another process.');

  test('during a checkpoint leaves nothing behind', async ({ sandbox }) => {
    const { folder, checkpoint, interrupt, stored } = setUp(sandbox, { 'film.mov': '' });
    writeFileSync(join(folder, 'film.mov'), randomBytes(20_000_000));
    truncateSync(join(folder, 'film.mov'), 4_000_000_000);
    const stopped = await interrupt(['create'], () => stored('.unfinished').length > 0);
    expect(stopped).toMatchObject({ status: 1, error: { code: 'cancelled' } });
    expect(stored('')).toEqual([]);
    expect(checkpoint(['list']).checkpoints).toEqual([]);
  });

  test('during a restore leaves one that can be finished', async ({ sandbox }) => {
    const files = manyFiles(2000);
    const { folder, checkpoint, carryOut, interrupt, read } = setUp(sandbox, files);
    const { id } = checkpoint(['create']);
    rmSync(join(folder, 'notes'), { recursive: true });
    const args = ['restore', id, '--confirm', checkpoint(['restore', id]).planId];
    const { restoreId, ...stopped } = await interrupt(args, () => existsSync(join(folder, 'notes')));
    expect(stopped).toMatchObject({ status: 1, state: 'interrupted', failures: [] });
    expect(cairn(sandbox, ['checkpoint', 'list'], folder).stdout).toContain(`finish ${restoreId}`);

    expect(carryOut(['finish', restoreId])).toMatchObject({ status: 0, state: 'done' });
    expect(readdirSync(join(folder, 'notes'))).toHaveLength(2000);
    expect(Object.keys(files).map(read)).toEqual(Object.values(files));
  });
});
