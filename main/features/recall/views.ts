import type { SourceState } from '../documents/index.ts';
import type { RecordKind, RecordStatus } from '../records/index.ts';

export interface SearchHit {
  id: string;
  kind: RecordKind | 'document';
  title: string;
  path?: string;
  line?: number;
  status: RecordStatus | SourceState;
  flagged: boolean;
  passage: string;
}
