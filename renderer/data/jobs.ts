import type { Job } from '../../main/server/views.ts';
import { useRead } from './operations.ts';

/** Newest first. */
export function useJobs(kind: Job['kind']): Job[] {
  return (useRead('jobs_list', {}).data ?? []).filter((job) => job.kind === kind);
}
