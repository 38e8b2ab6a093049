import { Undo2 } from 'lucide-react';
import type { ReactNode } from 'react';
import type { RestoreView } from '../../../main/features/checkpoints/index.ts';
import { Actions } from '../../components/Actions.tsx';
import { Button } from '../../components/Button.tsx';
import { Page } from '../../components/Layout.tsx';
import { Text } from '../../components/Text.tsx';
import { OriginLabel } from '../../records/Labels.tsx';
import { Outcome } from '../../restore/Outcome.tsx';
import { openRestore } from '../../restore/RestoreDialog.tsx';
import { useCheckpoint } from '../../restore/timeline.ts';
import { restoreTitle, whyNoUndo } from '../../restore/words.ts';
import { follow } from '../../stores/navigation.ts';
import { formatMoment } from '../../text/format.ts';

function CheckpointLink({ id, children }: { id: string; children: string }): ReactNode {
  return (
    useCheckpoint(id) && (
      <button type="button" className="link" onClick={() => follow({ checkpoints: { id } })}>
        {children}
      </button>
    )
  );
}

export function RestorePane({ restore }: { restore: RestoreView }): ReactNode {
  const { id, origin, startedAt, checkpointId, safetyCheckpointId } = restore;
  const checkpoint = useCheckpoint(checkpointId);
  const refusal = whyNoUndo(restore);
  return (
    <>
      <Page key={id} label="Selected restore">
        <div className="record-header">
          <h2 className="page-title">
            <Text>{restoreTitle(restore, checkpoint)}</Text>
          </h2>
          <div className="byline">
            <OriginLabel origin={origin} />
            <time dateTime={startedAt}>{formatMoment(startedAt)}</time>
          </div>
        </div>
        <div className="stack">
          <Outcome restore={restore} />
          <CheckpointLink id={safetyCheckpointId}>Show the folder as it was just before</CheckpointLink>
          <CheckpointLink id={checkpointId}>Show the checkpoint that the files came from</CheckpointLink>
        </div>
      </Page>
      <fieldset className="action-bar" aria-label="Actions">
        {refusal ? (
          <>
            <Button icon={Undo2} disabled>
              Undo this restore
            </Button>
            <span className="grow muted small">{refusal}</span>
          </>
        ) : (
          // It has no key, since it may change files without a preview.
          <Actions
            actions={[{ label: 'Undo this restore', icon: Undo2, run: () => openRestore({ undo: id }) }]}
          />
        )}
      </fieldset>
    </>
  );
}
