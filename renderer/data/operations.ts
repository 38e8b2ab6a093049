import { keepPreviousData, type UseQueryResult, useQuery } from '@tanstack/react-query';
import type { PersonApi } from '../../main/desktop/bridge.ts';
import { currentProjectId } from '../stores/project.ts';
import { bridge, unwrap } from './bridge.ts';
import { cache, type Pace, timed } from './cache.ts';

type Name = keyof PersonApi;
type Input<N extends Name> = PersonApi[N]['input'];
type Output<N extends Name> = PersonApi[N]['output'];

/** Work that waits its turn names its project, since the person may have switched by then. */
export function call<N extends Name>(
  name: N,
  input: Input<N>,
  projectId = currentProjectId(),
): Promise<Output<N>> {
  return unwrap(bridge.call(projectId, name, input));
}

export function readOptions<N extends Name>(
  name: N,
  input: Input<N>,
): { queryKey: unknown[]; queryFn: () => Promise<Output<N>> } {
  const projectId = currentProjectId();
  return { queryKey: [projectId, name, input], queryFn: () => call(name, input, projectId) };
}

export function read<N extends Name>(name: N, input: Input<N>): Promise<Output<N>> {
  return cache.fetchQuery(readOptions(name, input));
}

/** A live read. When the input changes, the last answer stays until the next arrives, so nothing flickers. */
export function useRead<N extends Name>(name: N, input: Input<N>, enabled = true): UseQueryResult<Output<N>> {
  return useQuery<Output<N>>({ ...readOptions(name, input), enabled, placeholderData: keepPreviousData });
}

/** A read that scans the folder or the store. It never shows the answer to an earlier input. */
export function useCostlyRead<N extends Name>(
  name: N,
  input: Input<N>,
  pace: Pace,
  enabled = true,
): UseQueryResult<Output<N>> {
  const { queryKey, queryFn } = readOptions(name, input);
  return useQuery<Output<N>>({
    queryKey,
    queryFn: () => timed(name, queryFn),
    enabled,
    meta: { name, pace },
    gcTime: 0,
  });
}
