import type { UseQueryResult } from '@tanstack/react-query';
import type { CheckpointView, Timeline } from '../../main/features/checkpoints/index.ts';
import { cache, refresh } from '../data/cache.ts';
import { readOptions, useCostlyRead } from '../data/operations.ts';

export function useTimeline(): UseQueryResult<Timeline> {
  return useCostlyRead('checkpoints_list', {}, 'paced');
}

export function useCheckpoint(id: string | undefined): CheckpointView | undefined {
  return useTimeline().data?.checkpoints.find((checkpoint) => checkpoint.id === id);
}

/** After the person's own action, which should not wait for the timeline's turn. */
export async function refreshTimeline(): Promise<void> {
  const { queryKey } = readOptions('checkpoints_list', {});
  await Promise.all([cache.invalidateQueries({ queryKey }), refresh()]);
}
