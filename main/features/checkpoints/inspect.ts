import { CairnError } from '../../storage/index.ts';
import { compare, leftOut } from './compare.ts';
import { type Checkpoint, findCheckpoint, listCheckpoints } from './history.ts';
import { isShown } from './plan.ts';
import { listRestores } from './restore-log.ts';
import { DEFAULT_EXCLUSIONS } from './settings.ts';
import type { Task } from './store.ts';
import type { CheckpointView, Comparison, Timeline, Unprotected } from './views.ts';

type Examined = Checkpoint & { damagedPaths: string[] };

/** Another process may take or delete a checkpoint meanwhile, and neither must look like damage. */
async function withDamage(task: Task): Promise<Examined[]> {
  const { ledger, soundness } = task.store;
  const checkpoints = listCheckpoints(ledger);
  task.store.catchUp(task);
  const examined: Examined[] = [];
  for (const checkpoint of checkpoints) {
    examined.push({
      ...checkpoint,
      damagedPaths: await soundness.damagedPaths(checkpoint.payload.root, task.pacer),
    });
  }
  const remaining = new Set(listCheckpoints(ledger).map(({ id }) => id));
  return examined.filter(({ id }) => remaining.has(id));
}

function viewOf({ id, recordedAt, origin, label, pinned, payload, damagedPaths }: Examined): CheckpointView {
  const { files, size, excluded, failed } = payload.root;
  const safety = payload.safety ?? false;
  return {
    id,
    takenAt: recordedAt,
    origin,
    label,
    pinned,
    safety,
    files,
    bytes: size,
    excluded,
    failed,
    changes: payload.changes,
    damaged: damagedPaths.length > 0,
  };
}

export async function timeline(task: Task): Promise<Timeline> {
  const { store } = task;
  const checkpoints = (await withDamage(task)).reverse().map(viewOf);
  return {
    checkpoints,
    restores: listRestores(store.ledger, new Set(checkpoints.map(({ id }) => id))).reverse(),
    settings: store.settings,
    defaultExclusions: DEFAULT_EXCLUSIONS,
    usedBytes: store.packs.bytes,
    freeBytes: store.freeBytes,
  };
}

/** What a checkpoint does not hold. For an assistant it must be a new one, as it stands in for today's folder. */
export function notHeld(task: Task, { payload: { root } }: Checkpoint): Unprotected[] {
  task.store.packs.refresh();
  return leftOut(task.store.trees, root, task.store.hidden(task, root));
}

/** From one checkpoint, or from nothing, to another or to the folder as it is now. */
export async function compareCheckpoints(
  task: Task,
  fromId: string | undefined,
  toId: string | 'now',
): Promise<Comparison & { shows(path: string): boolean }> {
  const { store } = task;
  store.catchUp(task);
  const before = fromId === undefined ? undefined : findCheckpoint(store.ledger, fromId).payload.root;
  const after =
    toId === 'now' ? (await store.look(task)).root : findCheckpoint(store.ledger, toId).payload.root;
  const roots = before ? [before, after] : [after];
  if (roots.some((root) => !store.trees.open(root))) {
    throw new CairnError(
      'damaged',
      'This checkpoint is damaged, so it cannot be compared; choose another one.',
    );
  }
  const hidden = store.hidden(task, after);
  return {
    ...compare(store.trees, before, after, hidden),
    shows: (path) => roots.some((root) => isShown(store.trees, root, path, hidden)),
  };
}

/** Reads every stored byte, and names each checkpoint that has lost something. */
export async function checkpointDamage(task: Task): Promise<string[]> {
  const { store, pacer, audience, withholding } = task;
  await store.packs.verify(pacer);
  const problems: string[] = [];
  for (const { id, damagedPaths: paths } of await withDamage(task)) {
    if (paths.length === 0) continue;
    // An old path may be a withheld file's former name, so names are given only when nothing is withheld.
    const names =
      audience === 'person' || withholding.isEmpty
        ? paths.slice(0, 10).map((path) => path || 'its list of files')
        : [];
    const more =
      paths.length > names.length
        ? [`${paths.length - names.length}${names.length > 0 ? ' more' : ' of its items'}`]
        : [];
    problems.push(`Checkpoint ${id} is damaged: it has lost ${[...names, ...more].join(', ')}.`);
  }
  return problems;
}
