import fs from 'node:fs';
import nodePath from 'node:path';
import { CairnError } from '../../storage/index.ts';
import type { Entry, Ledger, Origin } from '../ledger/index.ts';
import { type Failure, placeInside, temporaryName } from './apply.ts';
import type { RestoreView } from './views.ts';

/** Written before the first change to a file, so that a crash leaves a full account of what was meant. */
export interface RestoreIntent {
  kind: RestoreView['kind'];
  checkpointId: string;
  safetyCheckpointId: string;
  /** The restore that this one undoes or finishes. */
  continues?: string;
  copy?: { from: string; to: string };
  counts: RestoreView['counts'];
  /** Each path that it changes, with its signature before and after. */
  changes: [path: string, before: string, after: string][];
}

export interface RestoreEnd {
  state: 'done' | 'interrupted' | 'incomplete' | 'kept';
  failures: Failure[];
}

export type RestoreEntry = Entry<RestoreIntent>;

export function findRestore(ledger: Ledger, id: string): RestoreEntry {
  const entry = ledger.get<RestoreIntent>(id);
  if (entry?.kind === 'restore') return entry;
  throw new CairnError('not_found', 'This project has no such restore.');
}

export function endRestore(ledger: Ledger, id: string, end: RestoreEnd, origin: Origin): void {
  ledger.append({ kind: 'restore_end', origin, payload: end, links: [{ relation: 'ends', to: id }] });
}

/** Oldest first. */
export function listRestores(ledger: Ledger, checkpointIds: ReadonlySet<string>): RestoreView[] {
  const entries = ledger.ofKinds<RestoreIntent>(['restore']);
  return entries.map(({ id, recordedAt, origin, payload }) => {
    const { kind, checkpointId, safetyCheckpointId, counts } = payload;
    const ends = ledger.linkedTo<RestoreEnd>(id, 'ends');
    const sequel = entries.findLast((other) => other.payload.continues === id)?.payload.kind;
    const state = sequel
      ? sequel === 'undo'
        ? 'undone'
        : 'finished'
      : (ends.at(-1)?.payload.state ?? 'running');
    // Undoing the restore that finished another takes back both.
    const canUndo = !sequel && state !== 'running' && checkpointIds.has(undoTarget(ledger, id).checkpointId);
    const failures = ends[0]?.payload.failures ?? [];
    return {
      id,
      startedAt: recordedAt,
      origin,
      kind,
      checkpointId,
      safetyCheckpointId,
      state,
      counts,
      failures,
      canUndo,
    };
  });
}

export function isUnsettled({ state }: RestoreView): boolean {
  return state === 'running' || state === 'interrupted' || state === 'incomplete';
}

/** The first of the restores that were run to finish one another: its safety checkpoint has the files from before. */
export function undoTarget(
  ledger: Ledger,
  id: string,
): { checkpointId: string; changes: RestoreIntent['changes'] } {
  const { kind, continues, safetyCheckpointId, changes } = findRestore(ledger, id).payload;
  if (kind !== 'finish' || continues === undefined) return { checkpointId: safetyCheckpointId, changes };
  const first = undoTarget(ledger, continues);
  return { checkpointId: first.checkpointId, changes: [...changes, ...first.changes] };
}

export function abandonedRestores(ledger: Ledger): RestoreEntry[] {
  // Restores run one at a time and each first closes the one before, so only the newest can be open.
  return ledger
    .newestOfKind<RestoreIntent>('restore')
    .filter(({ id }) => ledger.linkedTo(id, 'ends').length === 0);
}

/** Closes a restore whose process died, and removes its half-written file. Call it only while holding the lock. */
export function recoverRestores(ledger: Ledger, root: string): void {
  // On a drive that is not connected, the file would be missed and stay for good.
  if (!fs.existsSync(root)) return;
  for (const { id, payload } of abandonedRestores(ledger)) {
    for (const folder of new Set(payload.changes.map(([path]) => nodePath.posix.dirname(path)))) {
      try {
        fs.rmSync(placeInside(root, nodePath.posix.join(folder, temporaryName(id))), { force: true });
      } catch {
        // That folder is not there, so neither is the file.
      }
    }
    endRestore(ledger, id, { state: 'interrupted', failures: [] }, { type: 'app' });
  }
}
