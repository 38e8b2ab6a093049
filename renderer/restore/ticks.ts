import type { PlanRow, RestorePlan } from '../../main/features/checkpoints/index.ts';

/** In the order in which they are shown: the loss of a file comes first. */
export const EFFECTS = ['delete', 'overwrite', 'rename', 'recreate'] as const;

export type Effect = (typeof EFFECTS)[number];

export function rowsOf(plan: RestorePlan): PlanRow[] {
  return EFFECTS.flatMap((effect) => plan[effect]);
}

/** The rows left unticked after a click. Ticking brings what a row needs, and unticking takes what needs it. */
export function setTicked(
  rows: PlanRow[],
  unticked: ReadonlySet<number>,
  chosen: PlanRow[],
  ticked: boolean,
): Set<number> {
  const edges = rows.flatMap(({ id, needs }) =>
    needs.map((need) => (ticked ? { from: id, to: need } : { from: need, to: id })),
  );
  const leaving = Map.groupBy(edges, ({ from }) => from);
  const reached = new Set(chosen.map(({ id }) => id));
  // A set's loop also visits what is added on the way.
  for (const id of reached) for (const { to } of leaving.get(id) ?? []) reached.add(to);
  return ticked ? unticked.difference(reached) : unticked.union(reached);
}

/** What starts unticked: the vault's rows, and those that cannot happen without them. */
export function vaultRows(plan: RestorePlan): Set<number> {
  const rows = rowsOf(plan);
  return setTicked(
    rows,
    new Set(),
    rows.filter(({ inVault }) => inVault),
    false,
  );
}

/** Ids mean nothing in another plan, so what was unticked is found again by its path. */
export function carryOver(
  earlier: RestorePlan,
  unticked: ReadonlySet<number>,
  plan: RestorePlan,
): Set<number> {
  const spared = new Set(
    rowsOf(earlier).flatMap(({ id, path, from = path }) => (unticked.has(id) ? [path, from] : [])),
  );
  const rows = rowsOf(plan);
  const shown = new Set(rowsOf(earlier).map(({ path }) => path));
  const again = rows.filter(
    ({ path, from = path, inVault }) => spared.has(path) || spared.has(from) || (inVault && !shown.has(path)),
  );
  return setTicked(rows, new Set(), again, false);
}

/** The rows of a new plan that the person has not seen as they now are. */
export function unseenRows(earlier: RestorePlan, plan: RestorePlan): Set<number> {
  const look = ({ path, from, now, restored }: PlanRow): string =>
    JSON.stringify([path, from, now?.type === 'folder' || now, restored]);
  const seen = new Set(rowsOf(earlier).map(look));
  return new Set(rowsOf(plan).flatMap((row) => (seen.has(look(row)) ? [] : row.id)));
}
