import fs from 'node:fs';
import path from 'node:path';
import type { CaptureReceipt } from '../features/documents/index.ts';
import { expandFolder, type Project, type Registry } from '../features/projects/index.ts';
import type { LocalProjects } from '../server/connection/index.ts';
import { CairnError, isInside } from '../storage/index.ts';
import type { Report } from './output.ts';

export interface Context {
  projects: LocalProjects;
  /** From `--project`. */
  folder: string | undefined;
}

export async function capture(context: Context, given: string): Promise<Report> {
  const base = context.folder === undefined ? process.cwd() : expandFolder(context.folder);
  const known = findProject(context);
  const folder = known?.folder ?? fs.realpathSync.native(base);
  const named = path.resolve(base, given);
  // A mistyped command must not leave a new project behind.
  if (!fs.existsSync(named)) throw new CairnError('not_found', `There is no file or folder at "${named}".`);
  const target = fs.realpathSync.native(named);
  if (!isInside(folder, target)) {
    throw new CairnError('forbidden', `"${named}" is outside the project's folder, "${folder}".`);
  }

  const project = known ?? context.projects.registry.add(folder);
  const relativePath = path.relative(folder, target).split(path.sep).join('/');
  const { text, data } = await call<CaptureReceipt>(context, project, 'document_capture', {
    path: relativePath || '.',
  });
  return { ok: data.failed.length === 0, text, data };
}

export async function search(context: Context, query: string, limit: string | undefined): Promise<Report> {
  return { ok: true, ...(await call(context, existingProject(context), 'memory_search', { query, limit })) };
}

export async function check(context: Context): Promise<Report> {
  const { text, data } = await call<{ ok: boolean }>(context, existingProject(context), 'check', {});
  return { ok: data.ok, text, data };
}

async function call<Data extends object>(
  { projects }: Context,
  project: Project,
  name: string,
  args: object,
): Promise<{ text: string; data: Data }> {
  const reply = await projects
    .server(project.id)
    .callAsAssistant(name, args, { origin: { type: 'command' } });
  return { text: reply.text, data: { project, ...(reply.data as Data) } };
}

function existingProject(context: Context): Project {
  const project = findProject(context);
  if (project) return project;
  throw new CairnError(
    'not_found',
    `"${context.folder ?? process.cwd()}" is not a Cairn project yet; add it in the app, or run "cairn capture ." in it.`,
  );
}

function findProject({ projects: { registry }, folder }: Context): Project | undefined {
  return registry.find(folder ?? process.cwd()) ?? (folder === undefined ? enclosing(registry) : undefined);
}

/** Without this, a command run in a subfolder would make it a project, and so hide it from the real one. */
function enclosing(registry: Registry): Project | undefined {
  const here = fs.realpathSync.native(process.cwd());
  return registry
    .list()
    .filter(({ folder }) => isInside(folder, here))
    .sort((a, b) => b.folder.length - a.folder.length)[0];
}
