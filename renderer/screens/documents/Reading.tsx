import type { ReactNode } from 'react';
import { JobStrip } from '../../components/JobStrip.tsx';
import { useJobs } from '../../data/jobs.ts';

export function useIsReading(): boolean {
  return useJobs('documents').some((job) => job.state === 'running');
}

/** The progress of the reading under way, or the receipt of the last one that the person asked for. */
export function Reading(): ReactNode {
  const jobs = useJobs('documents');
  const job =
    jobs.find(({ state }) => state === 'running') ?? jobs.find(({ origin }) => origin.type === 'person');
  return <JobStrip job={job} />;
}
