import type { Job } from '../../../main/server/views.ts';
import { useJobs } from '../../data/jobs.ts';

/** Most of the app's own attempts find nothing to do, and are over well within this. */
const UNSEEN_MS = 5000;

/** The checkpoint under way, or how the last one ended, where that is worth the person's attention. */
export function useCheckpointJob(): Job | undefined {
  const jobs = useJobs('checkpoint');
  const running = jobs.find(
    ({ state, origin, startedAt }) =>
      state === 'running' && (origin.type !== 'app' || Date.now() - Date.parse(startedAt) > UNSEEN_MS),
  );
  const ended = jobs.find(({ state }) => state !== 'running');
  if (running || !ended) return running;
  if (ended.origin.type === 'person') return ended;
  if (ended.state !== 'failed') return undefined;
  const whose = ended.origin.type === 'app' ? 'The automatic checkpoint' : 'An assistant’s checkpoint';
  return { ...ended, summary: `${whose} failed. ${ended.summary}` };
}

export function useLastCheckpointFailed(): boolean {
  return useJobs('checkpoint').find(({ state }) => state !== 'running')?.state === 'failed';
}
