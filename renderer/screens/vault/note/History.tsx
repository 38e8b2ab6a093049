import type { ReactNode } from 'react';
import type { NoteDetail, NoteVersionSummary } from '../../../../main/features/vault/index.ts';
import { Badge } from '../../../components/Badge.tsx';
import { Loaded } from '../../../components/States.tsx';
import { Text } from '../../../components/Text.tsx';
import { VirtualFlow } from '../../../components/VirtualFlow.tsx';
import { useRead } from '../../../data/operations.ts';
import { originName } from '../../../records/vocabulary.ts';
import { openDialog } from '../../../stores/overlay.ts';
import { formatMoment } from '../../../text/format.ts';
import { VersionDialog } from './text-dialogs.tsx';

const EVENTS = {
  created: 'Written',
  edited: 'Edited',
  moved: 'Renamed or moved',
  trashed: 'Deleted',
  restored: 'Restored',
};

function describe({ event, outside, origin }: NoteVersionSummary): string {
  return `${EVENTS[event]} ${outside ? 'outside Cairn' : `by ${originName(origin).replace(/^You$/, 'you')}`}`;
}

export function History({ note, writable }: { note: NoteDetail; writable: boolean }): ReactNode {
  const { verdict } = note;
  return (
    <Loaded query={useRead('note_history', { id: note.id })}>
      {(history) => {
        const accepted =
          verdict?.verdict === 'accept' && history.findLast(({ version }) => version === verdict.version);
        return (
          <VirtualFlow label="Versions" items={history} estimateHeight={() => 54} padding={[4, 16]}>
            {(version) => (
              <button
                type="button"
                className="note-line"
                onClick={() =>
                  openDialog(
                    <VersionDialog note={note} history={history} chosen={version} writable={writable} />,
                  )
                }
              >
                <span className="grow">
                  <span className="note-line-title">
                    <Text>{describe(version)}</Text>
                  </span>
                  <span className="truncate muted small">{formatMoment(version.at)}</span>
                </span>
                {version === accepted ? (
                  <Badge tone="good">Accepted</Badge>
                ) : (
                  version === history[0] && <Badge>Now</Badge>
                )}
              </button>
            )}
          </VirtualFlow>
        );
      }}
    </Loaded>
  );
}
