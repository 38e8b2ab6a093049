import fs from 'node:fs';
import path from 'node:path';
import { describe, expect, test, vi } from 'vitest';
import type { RestoreRequest } from '../../features/checkpoints/index.ts';
import { temporaryFolder } from '../../storage/testing/fixtures.ts';
import { type CheckpointProject, checkpointProject, rowsOf } from '../testing/checkpoints.ts';
import { noise } from '../testing/disk.ts';
import { Interruptions, type Mishap } from '../testing/interruptions.ts';

const TWO_CHUNKS = Buffer.alloc(1_100_000, 'ab');

/** A checkpoint, and a folder that has since changed in every way that a restore has a step for. */
async function changedProject() {
  const interruptions = new Interruptions();
  const project = checkpointProject(
    { 'edited.bin': TWO_CHUNKS, 'gone/a.md': 'gone', 'same.md': 'same', 'swot.md': 'case', turned: 'a file' },
    interruptions.driver,
  );
  fs.chmodSync(project.at('gone'), 0o550);
  fs.symlinkSync('same.md', project.at('link'));
  const [then, checkpointId] = [project.holdings(), await project.checkpoint()];
  fs.chmodSync(project.at('gone'), 0o750);
  for (const name of ['gone', 'turned', 'link']) project.remove(name);
  project.move('swot.md', 'SWOT.md');
  project.write({ 'edited.bin': noise(300_000, 1), 'turned/new.md': 'a folder' });
  return { ...project, interruptions, checkpointId, original: then, now: project.holdings() };
}

type Changed = Awaited<ReturnType<typeof changedProject>>;

/** Moves the mishap later and later until the work gets through. Gives the number of places where it struck. */
async function atEveryOperation(
  mishap: Mishap,
  scenario: (
    project: Changed,
  ) => Promise<{ work(): Promise<unknown>; verify(reported: unknown): Promise<void> }>,
) {
  for (let operation = 0; ; operation++) {
    const project = await changedProject();
    const { work, verify } = await scenario(project);
    const { struck, outcome } = await project.interruptions.during(mishap, operation, work);
    if (outcome.status === 'rejected' && !struck) throw outcome.reason;
    if (outcome.status === 'rejected' && mishap === 'full disk')
      expect(outcome.reason.code).toBe('disk_full');
    await project.restart();
    await project.expectSound();
    await verify(outcome.status === 'fulfilled' ? outcome.value : undefined);
    expect(fs.readdirSync(project.packFolder).filter((name) => !name.endsWith('.pack'))).toEqual([]);
    if (!struck) return operation;
  }
}

async function expectRestores(
  project: CheckpointProject,
  request: RestoreRequest,
  files: Map<string, string>,
) {
  const restored = await project.restore(request);
  expect([restored.state, restored.plan.editedSince]).toEqual(['done', []]);
  expect(project.holdings()).toEqual(files);
  return restored.id;
}

/** Interrupts a restore that turns the folder into `goal`, then finishes or undoes it. */
async function interruptedRestore(
  project: Changed,
  request: RestoreRequest,
  goal: Map<string, string>,
  next: string,
) {
  const [start, { planId }, earlier] = [
    project.holdings(),
    await project.plan(request),
    (await project.timeline()).restores,
  ];
  return {
    work: () => project.run(request, planId),
    async verify(reported) {
      const { restores } = await project.timeline();
      for (const [name, holds] of project.holdings()) {
        if (!holds.startsWith('folder')) expect([start.get(name), goal.get(name)], name).toContain(holds);
      }
      if (reported?.restore.state === 'done') expect(project.holdings()).toEqual(goal);
      if (restores.length === earlier.length) {
        expect(project.holdings()).toEqual(start);
        await expectRestores(project, request, goal);
        return;
      }
      const [{ id, state, canUndo }] = restores;
      expect([state, canUndo]).toEqual([reported?.restore.state ?? 'interrupted', true]);
      const last = next === 'finish' ? await expectRestores(project, { finish: id }, goal) : id;
      await expectRestores(project, { undo: last }, start);
    },
  };
}

describe.each<Mishap>(['crash', 'full disk'])('a %s at every operation', (mishap) => {
  test('of a capture', async () => {
    const places = await atEveryOperation(mishap, async (project) => {
      const before = project.disk();
      return {
        work: () => project.checkpoint(),
        async verify(reportedId) {
          expect(project.disk()).toEqual(before);
          expect(await project.ids()).toEqual([project.checkpointId, reportedId].filter(Boolean));
          const checkpointId = reportedId ?? (await project.checkpoint());
          await expectRestores(project, { checkpointId: project.checkpointId }, project.original);
          await expectRestores(project, { checkpointId }, project.now);
        },
      };
    });
    expect(places).toBeGreaterThan(6);
  });

  test.each(['finish', 'undo'])('of a restore, then %s', async (next) => {
    const places = await atEveryOperation(mishap, (project) =>
      interruptedRestore(project, { checkpointId: project.checkpointId }, project.original, next),
    );
    expect(places).toBeGreaterThan(25);
  });

  test('of a clean-up', async () => {
    const places = await atEveryOperation(mishap, async (project) => {
      project.write({ 'brief.md': 'only in the second' });
      const ids = [project.checkpointId, await project.checkpoint()];
      project.remove('brief.md');
      const kept = await project.checkpoint();
      return {
        work: () => project.person('checkpoints_delete', { ids }),
        async verify() {
          const left = (await project.ids()).slice(0, -1);
          expect([[], ids]).toContainEqual(left);
          if (left.length > 0) await expectRestores(project, { checkpointId: ids[0] }, project.original);
          for (const name of fs.readdirSync(project.folder)) project.remove(name);
          await expectRestores(project, { checkpointId: kept }, project.now);
          await project.person('checkpoints_delete', {
            ids: (await project.ids()).filter((id) => id !== kept),
          });
          expect(project.packBytes()).toBeLessThan(305_000);
        },
      };
    });
    expect(places).toBeGreaterThan(6);
  });
});

test('a crash at every operation of an Undo', async () => {
  const places = await atEveryOperation('crash', async (project) => {
    const { id } = await project.restore({ checkpointId: project.checkpointId });
    return interruptedRestore(project, { undo: id }, project.now, 'finish');
  });
  expect(places).toBeGreaterThan(25);
});

test('a crash at every operation of restoring a copy', async () => {
  const places = await atEveryOperation('crash', async (project) => {
    const request = { checkpointId: project.checkpointId, paths: ['gone'], asCopy: true };
    const copies = (await project.plan(request)).recreate.map(({ path: copy, source }) => [
      copy,
      project.original.get(source),
    ]);
    return interruptedRestore(project, request, new Map([...project.now, ...copies]), 'finish');
  });
  expect(places).toBeGreaterThan(15);
});

function cancelAtFirstWrite(project: Changed) {
  const { renameSync } = fs;
  return vi.spyOn(fs, 'renameSync').mockImplementation((from, to) => {
    renameSync(from, to);
    if (!String(to).startsWith(project.folder)) return;
    project.person('jobs_list', {}).then(([{ id }]) => project.person('job_cancel', { id }));
  });
}

test('a cancelled restore keeps every checkpoint that Finish and Undo need, however often it is cancelled', async () => {
  const project = await changedProject();
  cancelAtFirstWrite(project);
  const first = await project.restore({ checkpointId: project.checkpointId });
  const second = await project.restore({ finish: first.id });
  vi.restoreAllMocks();
  expect([first.state, second.state]).toEqual(['interrupted', 'interrupted']);
  expect(rowsOf(second.plan).length).toBeLessThan(rowsOf(first.plan).length);
  for (const id of await project.ids()) {
    await expect(project.person('checkpoints_delete', { ids: [id] })).rejects.toThrow(
      'An unfinished restore needs',
    );
  }
  await expectRestores(project, { undo: second.id }, project.now);
});

test('the timeline can be read while the disk is too full to note an interrupted restore', async () => {
  const project = await changedProject();
  const request = { checkpointId: project.checkpointId };
  const { planId } = await project.plan(request);
  await project.interruptions.during('crash', 20, () => project.run(request, planId));
  const { outcome } = await project.interruptions.during('full disk', 0, project.timeline);
  expect(outcome).toMatchObject({ value: { restores: [{ state: 'running' }] } });
  expect((await project.timeline()).restores).toMatchObject([{ state: 'interrupted' }]);
});

test('a half-written file is removed even if its drive was away at the next start', async () => {
  const project = await changedProject();
  const request = { checkpointId: project.checkpointId };
  const { planId } = await project.plan(request);
  const leftovers = () => [...project.disk().keys()].filter((name) => name.endsWith('.tmp'));
  await project.interruptions.during('crash', 16, () => project.run(request, planId));
  expect(leftovers()).toHaveLength(1);

  const away = path.join(temporaryFolder(), 'away');
  await project.restart(() => fs.renameSync(project.folder, away));
  await project.timeline();
  fs.renameSync(away, project.folder);
  expect([(await project.timeline()).restores[0].state, leftovers()]).toEqual(['interrupted', []]);
});
