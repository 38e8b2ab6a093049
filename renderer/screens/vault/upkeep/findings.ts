import type { UseQueryResult } from '@tanstack/react-query';
import type { Upkeep } from '../../../../main/features/upkeep/index.ts';
import { cache, refresh } from '../../../data/cache.ts';
import { readOptions, useCostlyRead } from '../../../data/operations.ts';

/** It reads the whole vault, so it does not follow each change to the project. */
export function useFindings(): UseQueryResult<Upkeep> {
  return useCostlyRead('vault_upkeep', {}, 'once');
}

/** After an action in the pane. The findings follow when they are ready. */
export function checkAgain(): Promise<void> {
  void cache.invalidateQueries({ queryKey: readOptions('vault_upkeep', {}).queryKey });
  return refresh();
}
