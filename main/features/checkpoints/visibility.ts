import fs from 'node:fs';
import type { ProjectFolder, Withholding } from '../privacy/index.ts';
import { childPath, type FolderNode, type HeldNode, stampOf, type TreeNode } from './nodes.ts';
import type { Trees } from './trees.ts';
import type { ItemState } from './views.ts';

/** Whether a node must be kept from this audience. A walk that meets one does not go below it. */
export type Hidden = (path: string, node: TreeNode | undefined) => boolean;

export const NOTHING_HIDDEN: Hidden = () => false;

/** A link's target may be the name of something withheld, present or past. */
export function shownState(
  { audience, withholding }: { audience: 'person' | 'assistant'; withholding: Withholding },
  state: ItemState,
): ItemState {
  return audience === 'person' || withholding.isEmpty ? state : { ...state, target: undefined };
}

function identityOf({ inode, born }: Pick<HeldNode, 'inode' | 'born'>): string {
  return `${inode}:${born}`;
}

/** What a node is recognised by under another name: its identity on the disk, and its content. */
function marksOf(node: HeldNode): string[] {
  return node.type === 'file' && node.size > 0 ? [identityOf(node), node.hash] : [identityOf(node)];
}

/** For something that the scan did not enter, the disk is asked what is in it. */
function identitiesOnDisk(folder: ProjectFolder, path: string, isFolder: boolean): string[] {
  const inside = isFolder ? Array.from(folder.walk(path), (item) => item.path) : [];
  return [path, ...inside].flatMap((place) => {
    try {
      return identityOf(stampOf(place, fs.lstatSync(folder.absolute(place))));
    } catch {
      return [];
    }
  });
}

/**
 * What assistants may not see of any checkpoint. Each withheld file is followed back through `past`, newest
 * first: a rename keeps its identity, a save that replaces it keeps its path, and a copy keeps its content.
 */
export function hiddenFromAssistants(
  { trees, folder, withholding }: { trees: Trees; folder: ProjectFolder; withholding: Withholding },
  now: FolderNode,
  past: readonly FolderNode[],
): Hidden {
  const withheld = new Set<string>();
  const visibleNow = new Set<string>();
  const formerPaths = new Set<string>();
  const visited = new Set<string>();

  const hidden: Hidden = (path, node) => {
    if (!node) return false;
    if (node.type !== 'skipped')
      return (
        withholding.names(path, node) ||
        marksOf(node).some((mark) => withheld.has(mark) && !visibleNow.has(mark))
      );
    // It has no identity, so once it has left this path nothing shows that it was not withheld under another.
    return (
      !folder.stats(path) || withholding.names(path, undefined) || withholding.withheldBy(path) === 'itself'
    );
  };

  const follow = (parent: string, tree: FolderNode, isInside: boolean, isNow: boolean): void => {
    const visit = `${isInside} ${tree.hash} ${parent}`;
    if (visited.has(visit)) return;
    visited.add(visit);
    for (const node of trees.open(tree)?.nodes.values() ?? []) {
      const path = childPath(parent, node.name);
      if (node.type === 'skipped') {
        if (!isNow || !(isInside || hidden(path, node))) continue;
        for (const identity of identitiesOnDisk(folder, path, node.was === 'folder')) withheld.add(identity);
        continue;
      }
      const isWithheld =
        isInside ||
        (isNow
          ? withholding.names(path, node)
          : hidden(path, node) || (formerPaths.has(path) && !visibleNow.has(identityOf(node))));
      if (isWithheld) formerPaths.add(path);
      if (isWithheld || isNow)
        for (const mark of marksOf(node)) (isWithheld ? withheld : visibleNow).add(mark);
      if (node.type === 'folder') follow(path, node, isWithheld, isNow);
    }
  };
  follow('', now, false, true);
  // A copy of each root, so that its listings are let go of afterwards.
  for (const root of past) follow('', { ...root }, false, false);
  return hidden;
}
