import { fileIdentity } from '../../storage/index.ts';
import type { ProjectFolder } from '../privacy/index.ts';
import type { Source } from './catalogue.ts';
import type { FileCache } from './file-cache.ts';
import { extensionOf, isDocument } from './read-file.ts';

export interface MoveSearch {
  folder: ProjectFolder;
  cache: FileCache;
  isUntracked(path: string): boolean;
  isWithheld(path: string): boolean;
}

/**
 * Finds where missing files went: the same file by its identity, or else one with the same bytes,
 * or else, to be safe, a withheld one with the same name.
 * The kind of file must match, so that an editor's backup is not taken for the document.
 */
export function findMoves(
  missing: readonly Source[],
  { folder, cache, isUntracked, isWithheld }: MoveSearch,
): Map<Source, string> {
  const kindOf = (path: string): string => (isDocument(path) ? 'document' : extensionOf(path));
  const kinds = new Set(missing.map((source) => kindOf(source.path ?? '')));
  const byIdentity = new Map<string | undefined, string>();
  const bySize = new Map<number, string[]>();
  const withheldByName = new Map<string, string>();
  for (const { path, name, type } of folder.walk('')) {
    const stats = type === 'file' && kinds.has(kindOf(path)) && isUntracked(path) && folder.stats(path);
    if (!stats) continue;
    if (isWithheld(path)) withheldByName.set(name, path);
    byIdentity.set(fileIdentity(stats), path);
    const sameSize = bySize.get(Number(stats.size)) ?? [];
    sameSize.push(path);
    bySize.set(Number(stats.size), sameSize);
  }

  const moves = new Map<Source, string>();
  const taken = new Set<string>();
  const claim = (source: Source, path: string | undefined): void => {
    if (path === undefined || taken.has(path)) return;
    moves.set(source, path);
    taken.add(path);
  };
  for (const source of missing) {
    claim(
      source,
      byIdentity.get(cache.lastIdentity(source.path ?? '')) ?? byIdentity.get(source.newest.payload.identity),
    );
  }
  for (const source of missing.filter((each) => !moves.has(each))) {
    const { size, bytesHash } = source.newest.payload;
    const sameBytes = (path: string): boolean => {
      const probe = cache.probe(folder, path);
      return !taken.has(path) && probe.state === 'read' && probe.hash === bytesHash;
    };
    if (size > 0) claim(source, bySize.get(size)?.find(sameBytes));
  }
  for (const source of missing.filter((each) => !moves.has(each) && !folder.stats(each.path ?? ''))) {
    claim(source, withheldByName.get(source.path?.split('/').at(-1) ?? ''));
  }
  return moves;
}
