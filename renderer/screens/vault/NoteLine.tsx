import { FileText } from 'lucide-react';
import type { ReactNode } from 'react';
import type { NoteSummary } from '../../../main/features/vault/index.ts';
import { Age } from '../../components/Age.tsx';
import { Text } from '../../components/Text.tsx';
import { openNote } from '../../stores/navigation.ts';
import { NoteBadge } from './NoteBadge.tsx';
import { placeOf } from './paths.ts';

export function NoteLine({
  note,
  onClick = () => openNote(note.id),
}: {
  note: NoteSummary;
  onClick?: () => void;
}): ReactNode {
  return (
    <button type="button" className="note-line" onClick={onClick}>
      <FileText className="muted" />
      <span className="grow">
        <span className="note-line-title truncate">
          <Text>{note.title}</Text>
        </span>
        <span className="truncate muted small">
          <Text>{placeOf(note.path)}</Text> · <Age of={note.updatedAt} />
        </span>
      </span>
      <NoteBadge status={note.status} />
    </button>
  );
}
