import { useQueries, useQuery } from '@tanstack/react-query';
import type { DocumentSummary, FolderEntry } from '../../../main/features/documents/index.ts';
import { readOptions } from '../../data/operations.ts';
import { documentKey } from '../../records/links.ts';

/** A row of the tree: something in the folder, a handed-over text, or the group of those texts. */
export interface Node extends Omit<FolderEntry, 'path'> {
  key: string;
  path?: string;
  level: number;
  position: number;
  siblings: number;
  /** Why this folder could not be listed. */
  problem?: string;
}

type Entry = Omit<Node, 'level' | 'position' | 'siblings'>;

const TEXTS: Entry = { key: '/text', name: 'Texts from assistants', type: 'folder', readable: false };

function entryOf(document: DocumentSummary): Entry {
  const { path, title, withheld } = document;
  return {
    key: documentKey(document),
    name: path ?? title,
    path,
    type: 'file',
    readable: true,
    document,
    withheld: withheld ? 'parent' : undefined,
  };
}

function place(entries: Entry[], level: number): Node[] {
  return entries.map((entry, index) => ({ ...entry, level, position: index + 1, siblings: entries.length }));
}

/** Captured documents as one flat list, for a search and for when the folder cannot be listed. */
export function flatNodes(documents: DocumentSummary[]): Node[] {
  return place(documents.map(entryOf), 1);
}

export function parentOf(key: string): string {
  return key.slice(0, Math.max(0, key.lastIndexOf('/')));
}

/** The rows that the open folders reveal, or nothing until the top folder has been listed. */
export function useTree(
  expanded: string[],
  documents: DocumentSummary[],
): { nodes?: Node[]; problem?: string } {
  const folders = ['', ...expanded.filter((key) => key !== TEXTS.key)];
  const listings = useQueries({ queries: folders.map((path) => readOptions('folder_list', { path })) });
  const texts = documents.filter(({ path }) => path === undefined).map(entryOf);

  function entriesIn(key: string): Entry[] {
    if (key === TEXTS.key) return texts;
    const entries = (listings[folders.indexOf(key)]?.data ?? []).map((entry) => ({
      ...entry,
      key: entry.path,
      problem: listings[folders.indexOf(entry.path)]?.error?.message,
    }));
    return key === '' && texts.length > 0 ? [...entries, TEXTS] : entries;
  }
  function nodesIn(key: string, level: number): Node[] {
    return place(entriesIn(key), level).flatMap((node) =>
      node.type === 'folder' && expanded.includes(node.key) ? [node, ...nodesIn(node.key, level + 1)] : node,
    );
  }

  const [top] = listings;
  if (top?.error) return { nodes: flatNodes(documents), problem: top.error.message };
  return { nodes: top?.data && nodesIn('', 1) };
}

/** Only its folder's listing says by which rule a file is withheld, and a row of a flat list has none. */
export function useNode(node: Node | undefined): Node | undefined {
  const listing = useQuery({
    ...readOptions('folder_list', { path: parentOf(node?.path ?? '') }),
    enabled: node?.withheld !== undefined,
  });
  const entry = listing.data?.find(({ path }) => path === node?.path);
  return node?.withheld && entry ? { ...node, withheld: entry.withheld } : node;
}
