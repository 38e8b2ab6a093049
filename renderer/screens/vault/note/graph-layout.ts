import { forceLink, forceManyBody, forceSimulation, forceX, forceY } from 'd3-force';
import type { NoteGraph } from '../../../../main/features/vault/index.ts';
import { isAttachmentName, nameOf } from '../paths.ts';

export type PlacedNode = NoteGraph['nodes'][number] & { label: string; x: number; y: number };

export interface GraphLayout {
  nodes: PlacedNode[];
  edges: { source: PlacedNode; target: PlacedNode }[];
  width: number;
  height: number;
}

/** Each node and its label get a cell of their own, so that no label covers another. */
export const CELL = { width: 124, height: 52 };
const LABEL_COLUMNS = 17;
const TICKS = 150;
const WIDE = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}\p{Extended_Pictographic}]/u;

function labelOf(title: string): string {
  let label = '';
  let columns = 0;
  for (const { segment } of new Intl.Segmenter().segment(title)) {
    columns += WIDE.test(segment) ? 2 : 1;
    if (columns > LABEL_COLUMNS) return `${label.trimEnd()}…`;
    label += segment;
  }
  return label;
}

/** Moves each node to the nearest free cell. Rows are offset like bricks, so that fewer lines pass through labels. */
function settleInCells(nodes: PlacedNode[]): void {
  const reach = Math.ceil(Math.sqrt(nodes.length)) + 1;
  const free = new Set<{ x: number; y: number }>();
  for (let row = -2 * reach; row <= 2 * reach; row++)
    for (let column = -reach; column <= reach; column++)
      free.add({ x: (column + (row % 2) / 2) * CELL.width, y: row * CELL.height });
  for (const node of nodes) {
    const distance = ({ x, y }: { x: number; y: number }): number => (x - node.x) ** 2 + (y - node.y) ** 2;
    const nearest = free.values().reduce((best, cell) => (distance(cell) < distance(best) ? cell : best));
    free.delete(nearest);
    Object.assign(node, nearest);
  }
}

/** The same graph always gives the same picture. Its first node is in the middle. */
export function layOut(graph: NoteGraph): GraphLayout {
  const nodes = graph.nodes
    .filter(({ kind, id }) => kind !== 'unresolved' || !isAttachmentName(id))
    .map((node, index) => ({
      ...node,
      label: labelOf(node.kind === 'unresolved' ? nameOf(node.title) : node.title),
      x: Number.NaN,
      y: Number.NaN,
      ...(index === 0 && { fx: 0, fy: 0 }),
    }));
  const byId = new Map(nodes.map((node) => [node.id, node]));
  const edges = graph.edges.flatMap(({ from, to }) => {
    const [source, target] = [byId.get(from), byId.get(to)];
    return source && target ? { source, target } : [];
  });
  forceSimulation(nodes)
    .force('links', forceLink(edges).distance(100))
    .force('apart', forceManyBody().strength(-260))
    .force('x', forceX().strength(0.14))
    .force('y', forceY().strength(0.08))
    .stop()
    .tick(TICKS);
  settleInCells(nodes);
  const left = Math.min(...nodes.map(({ x }) => x)) - CELL.width / 2;
  const top = Math.min(...nodes.map(({ y }) => y)) - CELL.height / 2;
  for (const node of nodes) Object.assign(node, { x: node.x - left, y: node.y - top });
  return {
    nodes,
    edges,
    width: Math.max(...nodes.map(({ x }) => x)) + CELL.width / 2,
    height: Math.max(...nodes.map(({ y }) => y)) + CELL.height,
  };
}
