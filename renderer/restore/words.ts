import type { CheckpointView, ItemState, RestoreView } from '../../main/features/checkpoints/index.ts';
import { formatMoment, plural } from '../text/format.ts';

export type Counts = RestoreView['counts'];

const LIST = new Intl.ListFormat('en-GB');

export function checkpointTitle({ label, safety, origin }: CheckpointView): string {
  if (label) return label;
  if (safety) return 'Before a restore';
  return origin.type === 'app' ? 'Automatic checkpoint' : 'Checkpoint';
}

/** For the middle of a sentence. */
export function checkpointName(checkpoint: CheckpointView | undefined): string {
  if (!checkpoint) return 'a deleted checkpoint';
  return checkpoint.label ? `“${checkpoint.label}”` : `the checkpoint of ${formatMoment(checkpoint.takenAt)}`;
}

export function restoreTitle({ kind }: RestoreView, checkpoint: CheckpointView | undefined): string {
  return {
    restore: `Restore from ${checkpointName(checkpoint)}`,
    copy: `Copy from ${checkpointName(checkpoint)}`,
    undo: 'Undo of a restore',
    finish: `Rest of the restore from ${checkpointName(checkpoint)}`,
  }[kind];
}

export function totalOf(counts: Counts): number {
  return Object.values(counts).reduce((sum, count) => sum + count, 0);
}

/** Such as "2 items will be deleted, 1 overwritten and 3 brought back." */
export function countsSentence(counts: Counts, tense: 'future' | 'past', noun = 'item'): string {
  const outcomes: [number, string][] = [
    [counts.delete, 'deleted'],
    [counts.overwrite, 'overwritten'],
    [counts.rename, 'renamed'],
    [counts.recreate, 'brought back'],
  ];
  const parts = outcomes
    .filter(([count]) => count > 0)
    .map(([count, outcome], index) => {
      if (index > 0) return `${count.toLocaleString()} ${outcome}`;
      const verb = tense === 'future' ? 'will be' : count === 1 ? 'was' : 'were';
      return `${plural(count, noun)} ${verb} ${outcome}`;
    });
  if (parts.length > 0) return `${LIST.format(parts)}.`;
  return tense === 'future' ? 'Nothing will be changed.' : 'Nothing needed changing.';
}

export function isUnfinished({ state }: RestoreView): boolean {
  return state === 'interrupted' || state === 'incomplete';
}

export function whyNoUndo({ canUndo, state }: RestoreView): string | undefined {
  if (canUndo) return undefined;
  if (state === 'running') return 'It can be undone once it has ended.';
  if (state === 'undone') return 'It has already been undone.';
  if (state === 'finished') return 'It was finished later. Undo that later restore to take back both.';
  return 'It cannot be undone, because the checkpoint taken just before it has been deleted.';
}

export function permissionsOf({ mode, type }: ItemState): string {
  return [
    mode & 0o200 ? 'Editable' : 'Read-only',
    type === 'file' && mode & 0o100 && 'can be run',
    !(mode & 0o077) && 'private',
  ]
    .filter(Boolean)
    .join(', ');
}
