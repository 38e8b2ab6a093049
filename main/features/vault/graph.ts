import type { LinkResolver } from './links.ts';
import type { NoteGraph, NoteSummary } from './views.ts';

const MAX_NODES = 150;

type GraphNode = Omit<NoteGraph['nodes'][number], 'depth'>;

function linkedFrom(links: LinkResolver, note: NoteSummary): GraphNode[] {
  return links.catalogue.linksFrom(note.id).flatMap(({ target }): GraphNode[] => {
    const resolved = links.resolve(target, note);
    if (resolved.kind === 'attachment') return [];
    return [
      resolved.kind === 'unresolved'
        ? { id: target, title: target, kind: resolved.kind }
        : { id: resolved.id, title: resolved.title, kind: resolved.kind },
    ];
  });
}

/** The notes within `depth` links of one, in either direction, nearest first. */
export function neighbourhood(links: LinkResolver, centre: NoteSummary, depth: number): NoteGraph {
  const nodes = new Map<string, NoteGraph['nodes'][number]>([
    [centre.id, { id: centre.id, title: centre.title, kind: 'note', depth: 0 }],
  ]);
  const leftOut = new Set<string>();
  const edges: NoteGraph['edges'] = [];
  for (const node of nodes.values()) {
    const note = node.kind === 'note' && links.catalogue.get(node.id);
    if (!note) continue;
    const outgoing = linkedFrom(links, note);
    for (const to of new Set(outgoing.map(({ id }) => id))) edges.push({ from: note.id, to });
    if (node.depth === depth) continue;
    const incoming = links
      .linkingTo(note.id)
      .map(({ id, title }): GraphNode => ({ id, title, kind: 'note' }));
    for (const next of [...outgoing, ...incoming].filter(({ id }) => !nodes.has(id))) {
      if (nodes.size < MAX_NODES) nodes.set(next.id, { ...next, depth: node.depth + 1 });
      else leftOut.add(next.id);
    }
  }
  return {
    nodes: [...nodes.values()],
    edges: edges.filter(({ from, to }) => from !== to && nodes.has(to)),
    leftOut: leftOut.size,
  };
}
