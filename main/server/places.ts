import nodePath from 'node:path';
import { z } from 'zod';
import type { ProjectFolder } from '../features/privacy/index.ts';
import { CairnError } from '../storage/index.ts';

/** A path as Cairn lists it: relative to the project, with `/`. It need not exist. `''` is the project itself. */
export const place = z
  .string()
  .max(4096)
  .refine(
    (path) => path === '' || path.split('/').every((name) => !['', '.', '..'].includes(name)),
    'must be a path inside the project',
  );

/** The same, from a path as it may be typed. Links are not followed, since a checkpoint holds them as links. */
export function typedPlace(folder: ProjectFolder, given: string): string {
  const found = folder.relative(nodePath.resolve(folder.root, given));
  if (found !== undefined) return found;
  throw new CairnError('forbidden', "That path is outside the project's folder; give one inside it.");
}
