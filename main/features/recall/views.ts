import type { SourceState } from '../documents/index.ts';
import type { RecordKind, RecordStatus } from '../records/index.ts';
import type { NoteStatus } from '../vault/index.ts';

export interface SearchHit {
  id: string;
  kind: RecordKind | 'document' | 'vault_note' | 'journal';
  title: string;
  /** Of a document in the project, or of a note in the vault. */
  path?: string;
  line?: number;
  status: RecordStatus | SourceState | NoteStatus;
  flagged: boolean;
  passage: string;
}
