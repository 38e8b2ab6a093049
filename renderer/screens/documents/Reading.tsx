import { CircleCheck, CircleSlash, TriangleAlert, X } from 'lucide-react';
import type { ReactNode } from 'react';
import { create } from 'zustand';
import { IconButton } from '../../components/Button.tsx';
import { JobProgress } from '../../components/JobProgress.tsx';
import { Text } from '../../components/Text.tsx';
import { useRead } from '../../data/operations.ts';

const ENDINGS = {
  done: <CircleCheck data-tone="good" />,
  failed: <TriangleAlert data-tone="bad" />,
  cancelled: <CircleSlash data-tone="neutral" />,
};

const useDismissed = create<{ id?: string }>(() => ({}));

export function useIsReading(): boolean {
  return useRead('jobs_list', {}).data?.some((job) => job.state === 'running') ?? false;
}

/** The progress of the reading under way, or the receipt of the last one that the person asked for. */
export function Reading(): ReactNode {
  const jobs = useRead('jobs_list', {}).data ?? [];
  const dismissedId = useDismissed((state) => state.id);
  const job =
    jobs.find(({ state }) => state === 'running') ?? jobs.find(({ origin }) => origin.type === 'person');
  if (!job || job.id === dismissedId) return null;
  return (
    <div className="reading">
      {job.state === 'running' ? (
        <JobProgress job={job} />
      ) : (
        <div className="row">
          {ENDINGS[job.state]}
          <span className="grow" role="status">
            <Text>{job.summary ?? job.label}</Text>
          </span>
          <IconButton
            label="Dismiss the receipt"
            icon={X}
            onClick={() => useDismissed.setState({ id: job.id })}
          />
        </div>
      )}
    </div>
  );
}
