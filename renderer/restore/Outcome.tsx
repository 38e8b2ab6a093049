import type { ReactNode } from 'react';
import type { RestoreView } from '../../main/features/checkpoints/index.ts';
import { Notice } from '../components/Notice.tsx';
import { Problems } from '../components/Problems.tsx';
import { plural } from '../text/format.ts';
import { countsSentence, totalOf } from './words.ts';

/** What a restore did, with each failure by name. */
export function Outcome({ restore: { state, kind, counts, failures } }: { restore: RestoreView }): ReactNode {
  const planned = plural(totalOf(counts), 'change');
  if (failures.length > 0) {
    return (
      <>
        <Notice tone="bad" title={`${failures.length.toLocaleString()} of ${planned} could not be made`}>
          {state === 'incomplete' && 'Deal with what is named below, then finish the restore. Or undo it.'}
        </Notice>
        <Problems label="Files that failed" problems={failures} />
      </>
    );
  }
  if (state === 'running') return <p className="prose">It is making {planned}.</p>;
  if (state === 'undone') return <p className="prose">It planned {planned}, and was undone afterwards.</p>;
  if (state !== 'done') {
    return (
      <Notice tone={state === 'interrupted' ? 'warn' : 'neutral'} title="It stopped partway">
        Some of its {planned} may not have been made. What it replaced was saved first.
      </Notice>
    );
  }
  return (
    <p className="prose">
      {kind === 'copy'
        ? 'The copy is beside the original, and nothing else changed.'
        : countsSentence(counts, 'past')}{' '}
      Cairn checked the result.
    </p>
  );
}
