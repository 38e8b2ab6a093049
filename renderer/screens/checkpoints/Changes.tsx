import { Equal } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import type { Change, CheckpointView, Comparison } from '../../../main/features/checkpoints/index.ts';
import { Badge } from '../../components/Badge.tsx';
import { Select } from '../../components/Form.tsx';
import { EmptyState, Loaded } from '../../components/States.tsx';
import { useCostlyRead } from '../../data/operations.ts';
import { PathRow } from '../../restore/PathRow.tsx';
import { checkpointTitle } from '../../restore/words.ts';
import { openDialog } from '../../stores/overlay.ts';
import { formatMoment, plural, sentenceCase } from '../../text/format.ts';
import { FileDialog } from './FileDialog.tsx';
import { PathList } from './PathList.tsx';

const TONES = { added: 'good', changed: 'warn', removed: 'bad' } as const;

/** What differs between a checkpoint and the one before it, any other, or the folder now. Always older to newer. */
export function Changes({
  checkpoint,
  all,
}: {
  checkpoint: CheckpointView;
  all: CheckpointView[];
}): ReactNode {
  const [against, setAgainst] = useState('previous');
  const position = all.findIndex(({ id }) => id === checkpoint.id);
  const previous = all[position + 1];
  const otherPosition = all.findIndex(({ id }) => id === against);
  const choice = against === 'now' || otherPosition >= 0 ? against : 'previous';
  const otherId = choice === 'previous' ? previous?.id : choice;
  const otherIsNewer = choice === 'now' || (otherPosition >= 0 && otherPosition < position);
  const range = otherIsNewer ? { from: checkpoint.id, to: choice } : { from: otherId, to: checkpoint.id };
  const query = useCostlyRead('checkpoint_compare', range, choice === 'now' ? 'paced' : 'once');

  const options = [
    { value: 'previous', label: previous ? 'The checkpoint before' : 'Nothing: this is the oldest' },
    { value: 'now', label: 'The folder now' },
    ...all
      .filter(({ id }) => id !== checkpoint.id)
      .map((each) => ({ value: each.id, label: `${formatMoment(each.takenAt)} · ${checkpointTitle(each)}` })),
  ];

  function open({ path, before, after }: Change): void {
    const sourceIds = [before && range.from, after && range.to].filter(
      (id) => id !== undefined && id !== 'now',
    ) as string[];
    const sides = range.from ? { from: range.from, to: range.to } : { from: checkpoint.id, to: 'now' };
    openDialog(<FileDialog path={path} {...sides} sourceIds={sourceIds} />);
  }

  function list({ changes, unprotected }: Comparison): ReactNode {
    const failed = unprotected.filter(({ intended }) => !intended).length;
    return (
      <>
        {changes.length === 0 ? (
          <EmptyState icon={Equal} title="No differences">
            Every saved file is the same on both sides.
          </EmptyState>
        ) : (
          <PathList label="Changed files" items={changes} onOpen={open}>
            {({ path, change, before, after }) => (
              <PathRow path={path} type={(after ?? before)?.type ?? 'file'}>
                <Badge tone={TONES[change]}>
                  {sentenceCase(change)}
                  {otherIsNewer && ' since'}
                </Badge>
              </PathRow>
            )}
          </PathList>
        )}
        {failed > 0 && (
          <p className="pane-note">
            {plural(failed, 'item')} could not be compared, because one side has no copy.
          </p>
        )}
      </>
    );
  }

  return (
    <>
      <div className="pane-tools">
        <span className="muted">Compared with</span>
        <Select label="Compared with" value={choice} options={options} onChange={setAgainst} />
      </div>
      <Loaded query={query}>{list}</Loaded>
    </>
  );
}
