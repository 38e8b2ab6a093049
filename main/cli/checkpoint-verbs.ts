import fs from 'node:fs';
import path from 'node:path';
import { CairnError } from '../storage/index.ts';
import type { Report } from './output.ts';
import { type Context, call, existingProject, findProject } from './project.ts';

export interface RestoreOptions {
  path?: string[];
  copy?: boolean;
  confirm?: string;
}

export async function createCheckpoint(context: Context, label: string | undefined): Promise<Report> {
  const project = findProject(context) ?? context.projects.registry.add(context.folder ?? process.cwd());
  return { ok: true, ...(await call(context, project, 'checkpoint_create', { label })) };
}

export function listCheckpoints(context: Context): Promise<Report> {
  return outcome(context, 'checkpoint_list', {});
}

export function restoreCheckpoint(context: Context, id: string, options: RestoreOptions): Promise<Report> {
  // An unset variable in a script must not widen a restore to the whole folder.
  if (options.path?.includes('')) throw new CairnError('invalid', 'Give --path a file or folder.');
  const base =
    context.folder === undefined ? fs.realpathSync.native(process.cwd()) : existingProject(context).folder;
  const paths = options.path?.map((given) => path.resolve(base, given));
  return outcome(context, 'checkpoint_restore', { id, paths, copy: options.copy, confirm: options.confirm });
}

export function settleRestore(
  context: Context,
  how: 'undo' | 'finish',
  id: string,
  confirm: string | undefined,
): Promise<Report> {
  return outcome(context, `checkpoint_${how}`, { id, confirm });
}

async function outcome(context: Context, name: string, args: object): Promise<Report> {
  const { text, data } = await call<{ ok: boolean }>(context, existingProject(context), name, args);
  return { ok: data.ok, text, data };
}
