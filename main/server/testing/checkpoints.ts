import fs from 'node:fs';
import path from 'node:path';
import { setTimeout as delay } from 'node:timers/promises';
import { expect, onTestFinished, vi } from 'vitest';
import type { RestorePlan, RestoreRequest } from '../../features/checkpoints/index.ts';
import { holdings, readDisk, systemError } from './disk.ts';
import { testProject } from './project.ts';

export type CheckpointProject = ReturnType<typeof checkpointProject>;

export const pathsOf = (rows: readonly { path: string }[]) => rows.map((row) => row.path);
export const reasonsOf = (rows: readonly { path: string; reason: string }[]) =>
  Object.fromEntries(rows.map((row) => [row.path, row.reason]));
export const rowsOf = (plan: RestorePlan) => [
  ...plan.delete,
  ...plan.overwrite,
  ...plan.recreate,
  ...plan.rename,
];

/** Waits until the files written so far can be trusted by their times. */
export const settle = () => delay(70);

/** Calls `before` each time that a file is opened. It may throw, as the system would. */
export function onOpen(before: (file: string, forWriting: boolean) => void) {
  const { openSync } = fs;
  return vi.spyOn(fs, 'openSync').mockImplementation((file, flags, mode) => {
    before(String(file), typeof flags === 'number' ? (flags & fs.constants.O_RDWR) !== 0 : flags !== 'r');
    return openSync(file, flags, mode);
  });
}

/** Gives the real `readSync` of one file to `read`, which answers in its place. */
export function onRead(file: string, read: (really: () => number) => number) {
  const { readSync } = fs;
  return vi
    .spyOn(fs, 'readSync')
    .mockImplementation(((...args: Parameters<typeof readSync>) =>
      fs.fstatSync(args[0]).ino === fs.statSync(file).ino
        ? read(() => readSync(...args))
        : readSync(...args)) as never);
}

export function denyReading(name: string) {
  return onOpen((file) => {
    if (path.basename(file) === name) throw systemError('EACCES');
  });
}

/** A test project with the steps that a person takes on the Checkpoints screen. */
export function checkpointProject(...args: Parameters<typeof testProject>) {
  const project = testProject(...args);
  onTestFinished(() => {
    vi.restoreAllMocks();
    vi.useRealTimers();
  });
  const at = (name: string) => path.join(project.folder, name);
  const packFolder = path.join(project.store, 'objects', 'packs');
  const packs = () => fs.globSync('*.pack', { cwd: packFolder }).map((name) => path.join(packFolder, name));
  const plan = (request: RestoreRequest) => project.person('restore_plan', { request });
  const run = (request: RestoreRequest, planId: string, skip?: number[]) =>
    project.person('restore_run', { request, planId, skip });
  const timeline = () => project.person('checkpoints_list', {});
  const check = async () => (await project.command('check')).data as { ok: boolean; problems: string[] };

  return {
    ...project,
    at,
    packFolder,
    packs,
    plan,
    run,
    timeline,
    check,
    read: (name: string) => fs.readFileSync(at(name), 'utf8'),
    has: (name: string) => fs.existsSync(at(name)),
    disk: () => readDisk(project.folder),
    holdings: () => holdings(readDisk(project.folder)),
    packBytes: () => packs().reduce((sum, pack) => sum + fs.statSync(pack).size, 0),
    ids: async () => (await timeline()).checkpoints.map(({ id }) => id).reverse(),
    expectSound: async () => expect((await check()).problems).toEqual([]),
    /** Previews, and confirms that plan less the rows that `untick` picks. */
    async restore(request: RestoreRequest, untick: (plan: RestorePlan) => number[] = () => []) {
      const shown = await plan(request);
      const outcome = await run(request, shown.planId, untick(shown));
      if (outcome.voided) throw new Error('The plan was voided.');
      return { ...outcome.restore, plan: shown };
    },
    /** Takes a checkpoint, and gives the pack that it added. */
    async checkpointWithPack() {
      const before = packs();
      const id = await project.checkpoint();
      return { id, pack: packs().find((pack) => !before.includes(pack)) as string };
    },
  };
}
