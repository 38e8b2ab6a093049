import type { ReactNode } from 'react';
import type { Job } from '../../main/server/views.ts';
import { call } from '../data/operations.ts';
import { showFailure } from '../stores/toasts.ts';
import { Button } from './Button.tsx';
import { Text } from './Text.tsx';

export function JobProgress({ job }: { job: Job }): ReactNode {
  return (
    <div className="job-progress">
      <span className="truncate">
        <Text>{job.label}</Text>
      </span>
      <progress
        aria-label={job.label}
        max={job.total || undefined}
        value={job.total ? job.done : undefined}
      />
      {job.total > 0 && (
        <span className="muted small">
          {job.done.toLocaleString()} of {job.total.toLocaleString()}
        </span>
      )}
      <Button onClick={() => call('job_cancel', { id: job.id }).catch(showFailure)}>Cancel</Button>
    </div>
  );
}
