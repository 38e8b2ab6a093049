import type { PackWriter } from '../../storage/index.ts';
import { type WriteRequest, writeOnce } from '../ledger/index.ts';
import { thin } from './clean-up.ts';
import { compare, countChanges } from './compare.ts';
import { type Checkpoint, type CheckpointPayload, findCheckpoint, listCheckpoints } from './history.ts';
import type { Snapshot } from './scan.ts';
import type { Task } from './store.ts';
import { NOTHING_HIDDEN } from './visibility.ts';

/** Above this, the first checkpoint waits until the person has seen the size and asked for it. */
export const LARGEST_UNASKED_BYTES = 2 * 1000 ** 3;

export interface TakeOptions {
  label?: string;
  download?: boolean;
  request?: Pick<WriteRequest, 'requestId' | 'requestKey'>;
}

/** Content is flushed first, and one ledger entry then publishes it. */
export async function publish(
  { store, origin }: Task,
  writer: PackWriter,
  snapshot: Snapshot,
  { label, safety, request }: TakeOptions & { safety?: true },
): Promise<Checkpoint> {
  const { ledger, trees, packs } = store;
  await writer.publish();
  packs.refresh();
  const { exclusions, useGitignore } = store.settings;
  const changes = countChanges(
    compare(trees, listCheckpoints(ledger).at(-1)?.payload.root, snapshot.root, NOTHING_HIDDEN),
  );
  const payload: CheckpointPayload = {
    ...snapshot,
    rules: { exclusions, useGitignore },
    changes,
    label: label || undefined,
    safety,
  };
  const append = (): string => ledger.append({ kind: 'checkpoint', origin, payload }).id;
  return findCheckpoint(
    ledger,
    request ? writeOnce(ledger, { content: ['checkpoint', label], ...request }, append) : append(),
  );
}

/** Thinning is housekeeping: if it fails, the next checkpoint tries again. */
async function tidy(task: Task): Promise<void> {
  await thin(task).catch(() => {});
}

function take<Result extends Checkpoint | undefined>(
  task: Task,
  options: TakeOptions,
  finish: (snapshot: Snapshot, commit: () => Promise<Checkpoint>) => Promise<Result>,
): Promise<Result> {
  const { store } = task;
  return store.exclusively(task, async () => {
    const isFull = (): boolean => store.packs.bytes > store.settings.quotaBytes;
    if (isFull()) await tidy(task);
    if (isFull()) throw store.quotaError();
    const writer = store.limitedWriter();
    try {
      const snapshot = await store.look(task, writer, { download: options.download });
      return await finish(snapshot, async () => {
        const checkpoint = await publish(task, writer, snapshot, options);
        await tidy(task);
        return checkpoint;
      });
    } finally {
      writer.discard();
    }
  });
}

export function takeCheckpoint(task: Task, options: TakeOptions): Promise<Checkpoint> {
  return take(task, options, (_snapshot, commit) => commit());
}

export async function measureFolder(task: Task): Promise<{ files: number; bytes: number }> {
  task.store.catchUp(task);
  const { root } = await task.store.look(task, undefined, { sizeOnly: true });
  return { files: root.files, bytes: root.size };
}

/** The app's own checkpoint: none when the setting is off or the newest one already holds the folder as it is. */
export async function takeIfChanged(task: Task): Promise<Checkpoint | undefined> {
  const { ledger, trees, soundness, settings } = task.store;
  if (!settings.automatic) return undefined;
  if (listCheckpoints(ledger).length === 0) {
    const { files, bytes } = await measureFolder(task);
    if (files === 0 || bytes > LARGEST_UNASKED_BYTES) return undefined;
  }
  return take(task, {}, async ({ root }, commit) => {
    const newest = listCheckpoints(ledger).at(-1)?.payload.root;
    const { changes, unprotected } = compare(trees, newest, root, NOTHING_HIDDEN);
    const isCovered =
      newest !== undefined &&
      changes.length === 0 &&
      // What could not be held then may be held now.
      unprotected.every(({ path }) => (trees.find(root, path)?.type ?? 'skipped') === 'skipped') &&
      (await soundness.damagedPaths(newest, task.pacer)).length === 0;
    return isCovered ? undefined : commit();
  });
}
