import type { Withholding } from '../privacy/index.ts';
import { childPath, type FolderNode, type TreeNode } from './nodes.ts';
import type { Trees } from './trees.ts';

/** Whether a node must be kept from this audience. A walk that meets one does not go below it. */
export type Hidden = (path: string, node: TreeNode | undefined) => boolean;

export const NOTHING_HIDDEN: Hidden = () => false;

/**
 * What assistants may not see of any checkpoint. A file that is withheld today is known by its identity and
 * its content too, since an older checkpoint may hold it under another name.
 */
export function hiddenFromAssistants(trees: Trees, withholding: Withholding, now: FolderNode): Hidden {
  if (withholding.isEmpty) return NOTHING_HIDDEN;
  const named: Hidden = (path, node) => withholding.names(path, node?.type === 'skipped' ? undefined : node);
  const identities = new Set<string>();
  const contents = { withheld: new Set<string>(), visible: new Set<string>() };

  const collect = (parent: string, folder: FolderNode, inside: boolean): void => {
    for (const node of trees.open(folder)?.nodes.values() ?? []) {
      if (node.type === 'skipped') continue;
      const path = childPath(parent, node.name);
      const withheld = inside || named(path, node);
      if (withheld) identities.add(`${node.inode}:${node.born}`);
      if (node.type === 'folder') collect(path, node, withheld);
      else if (node.type === 'file' && node.size > 0)
        contents[withheld ? 'withheld' : 'visible'].add(node.hash);
    }
  };
  collect('', now, false);

  return (path, node) => {
    if (!node) return false;
    // A skipped node has no identity, so today's disk is asked whether it is a renamed withheld one.
    if (node.type === 'skipped') return named(path, node) || withholding.withheldBy(path) === 'itself';
    if (named(path, node) || identities.has(`${node.inode}:${node.born}`)) return true;
    return node.type === 'file' && contents.withheld.has(node.hash) && !contents.visible.has(node.hash);
  };
}
