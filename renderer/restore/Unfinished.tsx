import type { ReactNode } from 'react';
import { Button } from '../components/Button.tsx';
import { Notice } from '../components/Notice.tsx';
import { call } from '../data/operations.ts';
import { follow } from '../stores/navigation.ts';
import { showFailure } from '../stores/toasts.ts';
import { plural } from '../text/format.ts';
import { openRestore } from './RestoreDialog.tsx';
import { refreshTimeline, useTimeline } from './timeline.ts';
import { isUnfinished } from './words.ts';

/** Above every screen, until the person has settled a restore that did not get to its end. */
export function Unfinished(): ReactNode {
  const restore = useTimeline().data?.restores.find(isUnfinished);
  if (!restore) return null;
  const { id, state, failures, canUndo } = restore;
  const keep = (): void => void call('restore_keep', { id }).then(refreshTimeline, showFailure);
  return (
    <section className="unfinished" aria-label="Unfinished restore">
      <Notice
        tone="warn"
        title={
          state === 'interrupted'
            ? 'A restore was interrupted'
            : `A restore could not change ${plural(failures.length, 'file')}`
        }
        action={
          <>
            <Button onClick={() => openRestore({ finish: id })}>Finish</Button>
            {canUndo && <Button onClick={() => openRestore({ undo: id })}>Undo</Button>}
            <Button onClick={keep}>Keep as it is</Button>
          </>
        }
      >
        The folder is only partly restored.{' '}
        <button
          type="button"
          className="link"
          onClick={() => follow({ screen: 'checkpoints', checkpoints: { id } })}
        >
          Show the restore
        </button>
      </Notice>
    </section>
  );
}
