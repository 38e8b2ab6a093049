import { CairnError, PackWriter } from '../../storage/index.ts';
import { Applier, lockedFiles } from './apply.ts';
import { answerAsk } from './asks.ts';
import { readStored } from './contents.ts';
import { listCheckpoints } from './history.ts';
import { signature } from './nodes.ts';
import { type Aim, aimOf, forcedPaths, listOf, makePlan } from './plan.ts';
import type { Step } from './planner.ts';
import { endRestore, listRestores, type RestoreIntent } from './restore-log.ts';
import type { Task } from './store.ts';
import { publish } from './take.ts';
import type { RestoreOutcome, RestorePlan, RestoreRequest, RestoreView } from './views.ts';

const PATHS_NAMED = 10;
/** A damaged listing can hide another below it, which only the next attempt finds. */
const SAFETY_ATTEMPTS = 4;

export interface Approval {
  planId: string;
  /** The rows that the person unticked. */
  skip?: readonly number[];
  /** The assistant's request that this answers. */
  askId?: string;
}

function named(paths: readonly string[]): string {
  const more = paths.length > PATHS_NAMED ? ` and ${paths.length - PATHS_NAMED} more` : '';
  return paths.slice(0, PATHS_NAMED).join(', ') + more;
}

function ticked(steps: Step[], skip: ReadonlySet<number>): Step[] {
  const chosen = steps.filter((step) => !skip.has(step.id));
  const stranded = chosen.find((step) => step.needs.some((need) => skip.has(need.id)));
  if (!stranded) return chosen;
  throw new CairnError(
    'invalid',
    `${stranded.path} depends on a row that is unticked; tick both or neither.`,
  );
}

/** The paths whose stored copy, on one side of the steps, does not read back whole. */
async function unverified(
  { store, pacer }: Task,
  steps: Step[],
  side: 'now' | 'restored',
): Promise<string[]> {
  const paths: string[] = [];
  for (const step of steps) {
    const node = step[side];
    if (node?.type === 'file' && !(await readStored(store.packs, node, pacer))) paths.push(step.path);
  }
  return paths;
}

/** Everything that must be true before the first write, apart from the safety copy. */
async function checkReady(task: Task, steps: Step[]): Promise<void> {
  const damaged = await unverified(task, steps, 'restored');
  if (damaged.length > 0) {
    throw new CairnError(
      'damaged',
      `Nothing was changed, because the checkpoint's copy of ${named(damaged)} is damaged; preview again to restore the rest.`,
    );
  }
  const locked = await lockedFiles(task.folder.root, steps, task.pacer);
  if (locked.length > 0) {
    throw new CairnError(
      'unavailable',
      `Close ${named(locked)} in the program that has it open, then try again; nothing was changed.`,
    );
  }
}

interface Prepared {
  plan: RestorePlan;
  /** Absent when the plan is not the approved one. */
  ready?: { steps: Step[]; safetyId: string; scannedAt: number };
}

/** Saves today's files and proves the copies, unless the plan no longer holds. */
async function prepare(task: Task, aim: Aim, approval: Approval, attempt = 1): Promise<Prepared> {
  const { store } = task;
  // The quota and the floor do not apply: the person has asked for this restore, and it cannot go without.
  const writer = new PackWriter(store.packs.folder);
  try {
    const now = await store.look(task, writer, { forced: forcedPaths(aim) });
    const { plan, steps: all } = makePlan(task, aim, now.root);
    if (plan.planId !== approval.planId) return { plan };
    const steps = ticked(all, new Set(approval.skip));
    await checkReady(task, steps);
    await writer.publish();
    store.packs.refresh();

    // An old copy of a file may have decayed. Finding that marks it, and the next look stores the file again.
    const stored = { ...now.root };
    const unlisted = steps.filter(({ path }) => {
      const node = store.trees.find(stored, path);
      return node?.type === 'folder' ? !store.trees.open(node) : node?.type === 'skipped';
    });
    if (unlisted.length + (await unverified(task, steps, 'now')).length === 0) {
      const safety = await publish(task, writer, now, { safety: true });
      return { plan, ready: { steps, safetyId: safety.id, scannedAt: now.scannedAt } };
    }
    if (attempt < SAFETY_ATTEMPTS) return await prepare(task, aim, approval, attempt + 1);
    throw new CairnError(
      'damaged',
      "Nothing was changed, because a safe copy of today's files could not be made; check the disk.",
    );
  } finally {
    writer.discard();
  }
}

function intentOf(
  { kind, continues, copy, checkpoint }: Aim,
  steps: Step[],
  safetyId: string,
): RestoreIntent {
  const counts = { delete: 0, overwrite: 0, recreate: 0, rename: 0 };
  for (const step of steps) counts[listOf(step)]++;
  const changes = steps.flatMap(({ path, from, now, restored }): RestoreIntent['changes'] =>
    from === undefined
      ? [[path, signature(now), signature(restored)]]
      : [
          [from, signature(now), signature(undefined)],
          [path, signature(undefined), signature(restored)],
        ],
  );
  return {
    kind,
    continues,
    copy,
    checkpointId: checkpoint.id,
    safetyCheckpointId: safetyId,
    counts,
    changes,
  };
}

/** Carries out exactly the plan that was approved, or gives the new plan if the files have changed. */
export function restore(task: Task, request: RestoreRequest, approval: Approval): Promise<RestoreOutcome> {
  const { store, origin, signal, folder } = task;
  const { ledger, packs } = store;
  return store.exclusively(task, async () => {
    packs.recheckIndexes();
    const aim = aimOf(task, request);
    const { plan, ready } = await prepare(task, aim, approval);
    if (!ready) return { voided: true, plan };

    const { steps, safetyId, scannedAt } = ready;
    const links = [aim.checkpoint.id, safetyId].map((to) => ({ relation: 'uses', to }));
    const { id } = ledger.database.write(() => {
      if (approval.askId !== undefined) answerAsk(ledger, approval.askId, 'restored');
      return ledger.append({ kind: 'restore', origin, payload: intentOf(aim, steps, safetyId), links });
    });
    const onProgress = (done: number): void => task.onProgress(done, steps.length);
    const applier = new Applier({ root: folder.root, packs, restoreId: id, scannedAt, signal, onProgress });
    const { failures, cancelled } = await applier.apply(steps);
    const state = cancelled ? 'interrupted' : failures.length > 0 ? 'incomplete' : 'done';
    try {
      endRestore(ledger, id, { state, failures }, origin);
    } catch (cause) {
      throw new CairnError(
        'disk_full',
        'Files were restored, but Cairn could not record the result; free some disk space, then finish or undo the restore.',
        { cause },
      );
    }
    const existing = new Set(listCheckpoints(ledger).map((checkpoint) => checkpoint.id));
    return {
      voided: false,
      restore: listRestores(ledger, existing).at(-1) as RestoreView,
      unprotected: plan.unprotected,
    };
  });
}
