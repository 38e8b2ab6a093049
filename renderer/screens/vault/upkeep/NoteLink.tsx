import type { ReactNode } from 'react';
import type { NoteSummary } from '../../../../main/features/vault/index.ts';
import { Age } from '../../../components/Age.tsx';
import { Text } from '../../../components/Text.tsx';
import { openNote } from '../../../stores/navigation.ts';
import { sentenceCase } from '../../../text/format.ts';

export function NoteLink({ note }: { note: NoteSummary }): ReactNode {
  return (
    <button type="button" className="upkeep-title truncate" onClick={() => openNote(note.id)}>
      <Text>{note.title}</Text>
    </button>
  );
}

/** What tells a note from its namesake. */
export function NoteFacts({ note: { path, status, updatedAt } }: { note: NoteSummary }): ReactNode {
  const folder = path.split('/').slice(0, -1).join('/');
  return (
    <div className="byline upkeep-facts">
      {folder && (
        <span className="truncate">
          <Text>{folder}</Text>
        </span>
      )}
      {status !== 'own' && <span>{sentenceCase(status)}</span>}
      <Age of={updatedAt} />
    </div>
  );
}
