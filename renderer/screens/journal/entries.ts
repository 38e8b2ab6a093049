import { Check, Eraser, RotateCcw } from 'lucide-react';
import type { JournalView } from '../../../main/features/journal/index.ts';
import type { Action } from '../../components/Actions.tsx';
import { refresh } from '../../data/cache.ts';
import { call, useRead } from '../../data/operations.ts';
import { currentProjectId } from '../../stores/project.ts';
import { perform } from '../../stores/undo.ts';
import { isOpenBlocker } from './vocabulary.ts';

export function useOpenBlockers(): JournalView[] {
  return useRead('journal_list', { types: ['blocker'] }).data?.filter(isOpenBlocker) ?? [];
}

function close(id: string, type: 'blocker' | 'handoff', closed: boolean, message: string): void {
  const projectId = currentProjectId();
  async function set(to: boolean): Promise<void> {
    await call('journal_close', { id, type, closed: to }, projectId);
    await refresh();
  }
  void perform(async () => {
    await set(closed);
    return { message, reverse: () => set(!closed) };
  });
}

export function entryActions({ id, type, resolved, handoff }: JournalView): Action[] {
  if (handoff === 'current') {
    const run = (): void => close(id, 'handoff', true, 'Cleared the handoff');
    return [{ label: 'Clear the handoff', keys: 'delete', icon: Eraser, run }];
  }
  if (type !== 'blocker') return [];
  const run = (): void => close(id, type, !resolved, `${resolved ? 'Reopened' : 'Resolved'} the blocker`);
  return [
    resolved
      ? { label: 'Reopen', keys: 'o', icon: RotateCcw, run }
      : { label: 'Resolve', keys: 'r', icon: Check, variant: 'primary', run },
  ];
}
