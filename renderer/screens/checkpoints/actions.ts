import type { CheckpointView } from '../../../main/features/checkpoints/index.ts';
import { call } from '../../data/operations.ts';
import { refreshTimeline } from '../../restore/timeline.ts';
import { checkpointName } from '../../restore/words.ts';
import { showScreen } from '../../stores/navigation.ts';
import { currentProjectId } from '../../stores/project.ts';
import { perform } from '../../stores/undo.ts';

type Edit = { label?: string; pinned?: boolean };

export async function takeCheckpoint(options: { label?: string; download?: boolean }): Promise<void> {
  await call('checkpoint_take', options);
  showScreen('checkpoints');
  await refreshTimeline();
}

function edit(id: string, change: Edit, reverse: Edit, message: string): Promise<void> {
  const projectId = currentProjectId();
  async function save(values: Edit): Promise<void> {
    await call('checkpoint_edit', { id, ...values }, projectId);
    await refreshTimeline();
  }
  return perform(async () => {
    await save(change);
    return { message, reverse: () => save(reverse) };
  });
}

export function togglePin(checkpoint: CheckpointView): void {
  const { id, pinned } = checkpoint;
  const message = `${pinned ? 'Unpinned' : 'Pinned'} ${checkpointName(checkpoint)}`;
  void edit(id, { pinned: !pinned }, { pinned }, message);
}

export function rename({ id, label: before = '' }: CheckpointView, label: string): Promise<void> {
  return edit(id, { label }, { label: before }, label ? `Renamed to “${label}”` : 'Removed the label');
}
