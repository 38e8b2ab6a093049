import { Archive, Ban, Check, Clock, type LucideIcon, X } from 'lucide-react';
import { create } from 'zustand';
import type { RecordSummary, Verdict } from '../../main/features/records/index.ts';
import type { ReviewResult } from '../../main/features/review/index.ts';
import type { Action } from '../components/Actions.tsx';
import { refresh } from '../data/cache.ts';
import { call } from '../data/operations.ts';
import { currentProjectId } from '../stores/project.ts';
import { showFailure } from '../stores/toasts.ts';
import { perform } from '../stores/undo.ts';
import { plural } from '../text/format.ts';

/** No two verdicts share a key, so a key pressed once too often cannot give a different one. */
export const VERDICTS: Record<Verdict, { label: string; done: string; keys: string; icon: LucideIcon }> = {
  accept: { label: 'Accept', done: 'Accepted', keys: 'a', icon: Check },
  reject: { label: 'Reject', done: 'Rejected', keys: 'r', icon: X },
  confirm: { label: 'Confirm', done: 'Confirmed', keys: 'c', icon: Check },
  still_holds: { label: 'Still holds', done: 'Marked as still holding', keys: 'h', icon: Check },
  withdraw: { label: 'Withdraw', done: 'Withdrew', keys: 'w', icon: Ban },
  retire: { label: 'Retire', done: 'Retired', keys: 't', icon: Archive },
  later: { label: 'Later', done: 'Left for later', keys: 'l', icon: Clock },
};

export function wordsFor(verdict: Verdict, records: RecordSummary[]): (typeof VERDICTS)[Verdict] {
  const onlyDue = records.every(
    ({ kind, flags }) =>
      kind === 'follow_up' || (flags.length > 0 && flags.every(({ reason }) => reason === 'follow_up_due')),
  );
  const words = VERDICTS[verdict];
  return verdict === 'still_holds' && onlyDue ? { ...words, label: 'Done', done: 'Marked as done' } : words;
}

export function verdictAction(verdict: Verdict, records: RecordSummary[], run: () => void): Action {
  const { label, keys, icon } = wordsFor(verdict, records);
  return {
    label,
    keys,
    icon,
    run,
    variant: verdict === 'accept' || verdict === 'still_holds' ? 'primary' : undefined,
  };
}

/** The records whose verdict is on its way to the project. They take no second one meanwhile. */
export const useUnderReview = create<{ ids: ReadonlySet<string> }>(() => ({ ids: new Set() }));

interface ReviewOptions {
  reason?: string;
  onUndone?: () => void;
}

export function review(
  verdict: Verdict,
  records: RecordSummary[],
  { reason, onUndone }: ReviewOptions = {},
): void {
  const projectId = currentProjectId();
  const fresh = records.filter(({ id }) => !useUnderReview.getState().ids.has(id));
  if (fresh.length === 0) return;
  const ids = new Set(fresh.map(({ id }) => id));
  useUnderReview.setState((state) => ({ ids: state.ids.union(ids) }));

  void perform(async () => {
    try {
      const items = fresh.map(({ id, seen }) => ({ id, seen }));
      const { reviewIds, refused } = await call('review', { verdict, items, reason }, projectId);
      const [first] = refused;
      if (first) {
        showFailure(
          fresh.length > 1
            ? `${plural(refused.length, 'item')} left unchanged. ${first.message}`
            : first.message,
        );
      }
      const done = fresh.filter(({ id }) => !refused.some((refusal) => refusal.id === id));
      if (done.length === 0) return undefined;
      const what = done.length === 1 ? `“${done[0]?.title}”` : plural(done.length, 'item');
      return {
        message: `${wordsFor(verdict, done).done} ${what}`,
        reverse: reverser(projectId, reviewIds, onUndone),
      };
    } finally {
      void refresh().then(() => useUnderReview.setState((state) => ({ ids: state.ids.difference(ids) })));
    }
  });
}

/** For an approval that a form has just saved. A refusal is thrown, so that the form stays open. */
export async function offerUndo(
  message: string,
  { reviewIds, refused }: ReviewResult,
  onUndone?: () => void,
): Promise<void> {
  if (refused[0]) throw new Error(refused[0].message);
  const reverse = reverser(currentProjectId(), reviewIds, onUndone);
  await refresh();
  await perform(async () => ({ message, reverse }));
}

/** For a record that the person has just written. Undo withdraws it, and its history says so. */
export function offerWithdrawal(message: string, id: string): Promise<void> {
  const projectId = currentProjectId();
  async function reverse(): Promise<void> {
    const { seen } = (await call('record_get', { id }, projectId)).record;
    const { refused } = await call('review', { verdict: 'withdraw', items: [{ id, seen }] }, projectId);
    if (refused[0]) throw new Error(refused[0].message);
    await refresh();
  }
  return perform(async () => ({ message, reverse }));
}

function reverser(projectId: string, reviewIds: string[], onUndone?: () => void): () => Promise<void> {
  return async () => {
    await call('review_undo', { reviewIds }, projectId);
    await refresh();
    onUndone?.();
  };
}
