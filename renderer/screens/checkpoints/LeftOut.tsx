import { CloudDownload, ShieldCheck } from 'lucide-react';
import type { ReactNode } from 'react';
import type { CheckpointView, Unprotected } from '../../../main/features/checkpoints/index.ts';
import { Button } from '../../components/Button.tsx';
import { Notice } from '../../components/Notice.tsx';
import { EmptyState, Loaded } from '../../components/States.tsx';
import { useCostlyRead } from '../../data/operations.ts';
import { PathRow } from '../../restore/PathRow.tsx';
import { failuresFirst } from '../../restore/PlanList.tsx';
import { openDialog } from '../../stores/overlay.ts';
import { showFailure } from '../../stores/toasts.ts';
import { plural, sentenceCase } from '../../text/format.ts';
import { takeCheckpoint } from './actions.ts';
import { FileDialog } from './FileDialog.tsx';
import { PathList } from './PathList.tsx';

/** All that a checkpoint does not hold, and why. */
export function LeftOut({ checkpoint: { id } }: { checkpoint: CheckpointView }): ReactNode {
  const query = useCostlyRead('checkpoint_left_out', { id }, 'once');

  function list(items: Unprotected[]): ReactNode {
    if (items.length === 0) {
      return (
        <EmptyState icon={ShieldCheck} title="Nothing was left out">
          This checkpoint saved everything in the folder.
        </EmptyState>
      );
    }
    const online = items.filter(({ reason }) => reason === 'online_only').length;
    const download = (
      <Button onClick={() => takeCheckpoint({ download: true }).catch(showFailure)}>
        Download and protect
      </Button>
    );
    return (
      <>
        {online > 0 && (
          <div className="pane-tools">
            <Notice tone="warn" icon={CloudDownload} action={download}>
              {plural(online, 'file was', 'files were')} online only. A new checkpoint can fetch{' '}
              {online === 1 ? 'it' : 'them'}.
            </Notice>
          </div>
        )}
        <PathList
          label="Left out of the checkpoint"
          items={failuresFirst(items)}
          headingOf={({ intended }) => (intended ? 'Left out on purpose' : 'Could not be saved')}
          onOpen={({ path }) => openDialog(<FileDialog path={path} from={id} to="now" sourceIds={[]} />)}
        >
          {({ path, type, explanation }) => (
            <PathRow path={path} type={type} note={sentenceCase(explanation)} />
          )}
        </PathList>
      </>
    );
  }
  return <Loaded query={query}>{list}</Loaded>;
}
