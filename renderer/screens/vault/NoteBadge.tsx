import type { ReactNode } from 'react';
import type { NoteStatus } from '../../../main/features/vault/index.ts';
import { Badge } from '../../components/Badge.tsx';
import { NOTE_STATES } from './vocabulary.ts';

/** The person's own notes are the usual case, and carry none. */
export function NoteBadge({ status }: { status: NoteStatus }): ReactNode {
  const { label, tone } = NOTE_STATES[status];
  return status !== 'own' && <Badge tone={tone}>{label}</Badge>;
}
