import fs from 'node:fs';
import { expect, test, vi } from 'vitest';
import { type CheckpointProject, checkpointProject } from '../testing/checkpoints.ts';
import { noise } from '../testing/disk.ts';

function checkpointOf(project: CheckpointProject, seed: string | number, label?: string) {
  project.write({ 'deck.bin': noise(300_000, seed) });
  return project.checkpoint(label);
}

test('labels and pins can be changed, and a pinned checkpoint cannot be deleted', async () => {
  const project = checkpointProject();
  const id = await checkpointOf(project, 1, 'Draft');
  const edit = async (change: object) => {
    await project.person('checkpoint_edit', { id, ...change });
    const [{ label, pinned }] = (await project.timeline()).checkpoints;
    return [label, pinned];
  };
  expect(await edit({ pinned: true })).toEqual(['Draft', true]);
  expect(await edit({ label: 'Final' })).toEqual(['Final', true]);
  await expect(project.person('checkpoints_delete', { ids: [id] })).rejects.toThrow('Unpin');
  expect(await edit({ label: '', pinned: false })).toEqual([undefined, false]);

  await project.person('checkpoints_delete', { ids: [id] });
  expect([await project.ids(), project.packs()]).toEqual([[], []]);
  await expect(project.plan({ checkpointId: id })).rejects.toThrow('no such checkpoint');
  await project.checkpoint();
  await project.expectSound();
});

test('thinning keeps all of the last week, one a day for three months, one a month, and all that is spoken for', async () => {
  const project = checkpointProject();
  const names = new Map<string, string>();
  const takeAt = async (time: string, label?: string) => {
    vi.useFakeTimers({ toFake: ['Date'], now: new Date(`2030-${time}:00`) });
    const id = await checkpointOf(project, time, label);
    names.set(id, time);
    return id;
  };
  const oldest = await takeAt('01-05T09');
  await takeAt('01-05T10', 'Labelled');
  await project.person('checkpoint_edit', { id: await takeAt('01-05T11'), pinned: true });
  const asked = await takeAt('01-05T12');
  names.set((await project.restore({ checkpointId: oldest })).safetyCheckpointId, 'safety');
  await project.ask('checkpoint_request_restore', { id: asked, reason: 'A mistake' });
  for (const time of [
    '01-06T09',
    '01-20T09',
    '05-01T09',
    '05-01T17',
    '05-02T09',
    '05-30T09',
    '05-30T10',
    '06-01T09',
  ])
    await takeAt(time);

  expect((await project.ids()).map((id) => names.get(id))).toEqual([
    '01-05T10',
    '01-05T11',
    '01-05T12',
    'safety',
    '01-20T09',
    '05-01T17',
    '05-02T09',
    '05-30T09',
    '05-30T10',
    '06-01T09',
  ]);
  expect(project.packBytes()).toBeLessThan(9 * 302_000);
  await project.expectSound();
});

test('the quota thins the oldest, never a labelled one, and refuses when nothing can go', async () => {
  const project = checkpointProject();
  await project.person('checkpoint_settings_change', { quotaBytes: 1_100_000 });
  const ids = [await checkpointOf(project, 'kept', 'Kept')];
  for (let n = 0; n < 6; n++) {
    ids.push(await checkpointOf(project, n));
    expect(project.packBytes()).toBeLessThan(1_100_000);
  }
  expect(await project.ids()).toEqual([ids[0], ...ids.slice(-2)]);

  for (const label of ['A', 'B', 'C']) await checkpointOf(project, label, label);
  const before = await project.ids();
  await expect(checkpointOf(project, 'refused')).rejects.toThrow('more than their limit of 1.1 MB');
  expect(await project.ids()).toEqual(before);
  // A restore must not be blocked by it.
  expect((await project.restore({ checkpointId: ids[0] })).state).toBe('done');
  await project.expectSound();
});

test('the quota also thins checkpoints of tiny files, whose bookkeeping outweighs them', async () => {
  const project = checkpointProject();
  await project.person('checkpoint_settings_change', { quotaBytes: 1_000_000 });
  for (let round = 0; round < 14; round++) {
    project.write(Object.fromEntries(Array.from({ length: 1000 }, (_, n) => [`${n}`, `${round} ${n}`])));
    await project.checkpoint();
    expect(project.packBytes()).toBeLessThan(1_000_000);
  }
  expect((await project.ids()).length).toBeLessThan(14);
});

test('a folder larger than the quota, or a disk at its floor, is refused and leaves nothing behind', async () => {
  const project = checkpointProject({ 'film.mov': noise(3_000_000) });
  await project.person('checkpoint_settings_change', { quotaBytes: 1_000_000 });
  await expect(project.checkpoint()).rejects.toThrow('more than their limit');
  const { freeBytes } = await project.timeline();
  await project.person('checkpoint_settings_change', { quotaBytes: 1e9, floorBytes: freeBytes * 2 });
  await expect(project.checkpoint()).rejects.toThrow('the disk would have less than');
  expect([await project.ids(), fs.readdirSync(project.packFolder)]).toEqual([[], []]);
});
