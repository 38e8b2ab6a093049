import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import { expect, test } from 'vitest';
import {
  type CheckpointProject,
  checkpointProject,
  onOpen,
  pathsOf,
  reasonsOf,
  rowsOf,
  settle,
} from '../testing/checkpoints.ts';

async function changedProject() {
  const project = checkpointProject({ 'edited.md': 'old', 'docs/gone.md': 'gone', 'docs/same.md': 'same' });
  const request = { checkpointId: await project.checkpoint() };
  project.remove('docs/gone.md');
  project.write({ 'edited.md': 'new', 'docs/added.md': 'added' });
  return { ...project, request };
}

test.each<[string, (project: CheckpointProject) => unknown]>([
  ['a file to be overwritten is edited', (project) => project.write({ 'edited.md': 'NEW' })],
  ['a file to be deleted is edited', (project) => project.write({ 'docs/added.md': 'ADDED' })],
  ['a file to be deleted is renamed', (project) => project.move('docs/added.md', 'docs/other.md')],
  ['a file gets other permissions', (project) => fs.chmodSync(project.at('edited.md'), 0o600)],
  [
    'something takes the place of a file to come back',
    (project) => project.write({ 'docs/gone.md': 'mine' }),
  ],
  ['another file appears', (project) => project.write({ 'later.md': 'later' })],
  ['an unchanged file is edited', (project) => project.write({ 'docs/same.md': 'SAME' })],
  [
    'a file to be deleted is excluded',
    (project) => project.person('checkpoint_settings_change', { exclusions: ['added.md'] }),
  ],
])('the plan is void when %s', async (_name, change) => {
  const project = await changedProject();
  await settle();
  const { planId } = await project.plan(project.request);
  await change(project);
  const [before, packs] = [project.disk(), project.packs()];
  expect(await project.run(project.request, planId)).toEqual({
    voided: true,
    plan: await project.plan(project.request),
  });
  expect([project.disk(), project.packs(), (await project.ids()).length]).toEqual([before, packs, 1]);
});

test('a plan survives a restart and changes to what it leaves alone, and serves no other request', async () => {
  const project = await changedProject();
  const { planId } = await project.plan(project.request);
  expect((await project.run({ ...project.request, paths: ['docs'] }, planId)).voided).toBe(true);
  project.write({ 'node_modules/a.js': 'x', 'docs/same.md': 'same' });
  await project.restart();
  expect((await project.run(project.request, planId)).voided).toBe(false);
  expect((await project.run(project.request, planId)).voided).toBe(true);
});

test('a file that is edited or appears after the safety copy is left alone and named', async () => {
  const project = checkpointProject({ 'a.md': 'old', 'b.md': 'old', 'c.md': 'old' });
  const checkpointId = await project.checkpoint();
  project.remove('c.md');
  project.write({ 'a.md': 'new', 'b.md': 'new' });
  await settle();
  onOpen((file) => {
    if (file.includes('.cairn-restore') && !project.has('c.md'))
      project.write({ 'b.md': 'NEW', 'c.md': 'NEW' });
  });
  const { state, failures } = await project.restore({ checkpointId });
  expect([state, pathsOf(failures)]).toEqual(['incomplete', ['b.md', 'c.md']]);
  expect(Array.from(project.disk().keys(), project.read)).toEqual(['old', 'NEW', 'NEW']);
});

test('Undo names what was edited since, and saves it before putting the files back', async () => {
  const project = await changedProject();
  const { id } = await project.restore(project.request);
  project.write({ 'edited.md': 'later work', 'unrelated.md': 'mine' });
  const undo = await project.restore({ undo: id });
  expect(undo.plan.editedSince).toEqual(['edited.md']);
  expect([project.read('edited.md'), project.read('unrelated.md')]).toEqual(['new', 'mine']);
  await project.restore({ undo: undo.id });
  expect(project.read('edited.md')).toBe('later work');
});

test('a folder cannot be deleted without what is in it, and Finish does no row that was unticked', async () => {
  const project = checkpointProject({ turned: 'a file' });
  const request = { checkpointId: await project.checkpoint() };
  project.remove('turned');
  project.write({ 'turned/new.md': 'new' });
  await expect(project.restore(request, (plan) => [plan.delete[1].id])).rejects.toThrow(
    'tick both or neither',
  );
  const { id } = await project.restore(request, (plan) => [plan.recreate[0].id]);
  expect([project.disk().size, rowsOf(await project.plan({ finish: id }))]).toEqual([0, []]);
});

test('a file does not come back over a folder that holds something unprotected', async () => {
  const project = checkpointProject({ site: 'a file' });
  const checkpointId = await project.checkpoint();
  project.remove('site');
  project.write({ 'site/.git/HEAD': 'x' });
  const { plan } = await project.restore({ checkpointId });
  expect(reasonsOf(plan.unprotected)).toEqual({ site: 'blocked', 'site/.git': 'version_control' });
  expect(project.read('site/.git/HEAD')).toBe('x');
});

test('one file or one folder is restored alone', async () => {
  const project = await changedProject();
  await project.restore({ ...project.request, paths: ['docs/gone.md'] });
  expect(['docs/gone.md', 'docs/added.md', 'edited.md'].map(project.read)).toEqual(['gone', 'added', 'new']);
  await project.restore({ ...project.request, paths: ['docs'] });
  expect([project.has('docs/added.md'), project.read('edited.md')]).toEqual([false, 'new']);
  await expect(project.plan({ ...project.request, paths: ['nowhere.md'] })).rejects.toThrow(
    'not in the checkpoint',
  );
});

test('a copy gets a free name beside the original, changes nothing else, and can be undone', async () => {
  const project = await changedProject();
  const before = project.holdings();
  const copy = (path: string) => project.restore({ ...project.request, paths: [path], asCopy: true });
  const copies = [await copy('edited.md'), await copy('edited.md'), await copy('docs')];
  const files = copies.flatMap(({ plan }) => rowsOf(plan).filter((row) => row.restored?.type === 'file'));
  expect(
    files.map(({ path, source }) => [path.replace(/\d{4}-\d\d-\d\d/, 'DAY'), source, project.read(path)]),
  ).toEqual([
    ['edited (from DAY).md', 'edited.md', 'old'],
    ['edited (from DAY, 2).md', 'edited.md', 'old'],
    ['docs (from DAY)/gone.md', 'docs/gone.md', 'gone'],
    ['docs (from DAY)/same.md', 'docs/same.md', 'same'],
  ]);
  for (const { id } of copies) await project.restore({ undo: id });
  expect(project.holdings()).toEqual(before);
});

test.runIf(process.platform !== 'win32')(
  'a read-only folder comes back, and goes again on Undo',
  async () => {
    const project = checkpointProject({ 'signed/offer.pdf': '%PDF' });
    // Permissions deny the administrator nothing, so this runs as an ordinary user.
    const isRoot = process.geteuid() === 0;
    if (isRoot) spawnSync('chown', ['-R', '65534', project.base]);
    if (isRoot) process.seteuid(65534);
    try {
      fs.chmodSync(project.at('signed/offer.pdf'), 0o444);
      fs.chmodSync(project.at('signed'), 0o555);
      const [then, checkpointId] = [project.holdings(), await project.checkpoint()];
      fs.chmodSync(project.at('signed'), 0o755);
      project.remove('signed');
      const { id } = await project.restore({ checkpointId });
      expect(project.holdings()).toEqual(then);
      expect([(await project.restore({ undo: id })).failures, project.disk().size]).toEqual([[], 0]);
    } finally {
      if (isRoot) process.seteuid(0);
    }
  },
);

test('a restore never rolls the memory back', async () => {
  const project = await changedProject();
  const note = await project.note('Written after the checkpoint');
  await project.restore(project.request);
  expect(await project.ask('memory_get', { ids: [note] })).toContain('Written after the checkpoint');
});

test('a file has a history of the checkpoints at which it changed, newest first', async () => {
  const project = checkpointProject();
  const ids: string[] = [];
  for (const text of [undefined, 'one', 'one', 'three', undefined, 'one']) {
    if (text) project.write({ 'docs/plan.md': text });
    else fs.rmSync(project.at('docs'), { recursive: true, force: true });
    ids.push(await project.checkpoint());
  }
  const history = await project.person('file_history', { path: 'docs/plan.md' });
  expect(history.map(({ checkpointId, state }) => [ids.indexOf(checkpointId), state?.size])).toEqual([
    [5, 3],
    [4, undefined],
    [3, 5],
    [1, 3],
  ]);
});
