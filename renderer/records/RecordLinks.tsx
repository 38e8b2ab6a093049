import type { ReactNode } from 'react';
import type { RecordSummary } from '../../main/features/records/index.ts';
import { Age } from '../components/Age.tsx';
import { Text } from '../components/Text.tsx';
import { OriginLabel, RecordIcon, StatusBadge } from './Labels.tsx';
import { LinkList } from './LinkList.tsx';
import { openRecord } from './links.ts';
import { KINDS } from './vocabulary.ts';

interface RecordLinksProps {
  records: RecordSummary[];
  /** Replaces the line that says who recorded it and when. */
  noteOf?: (record: RecordSummary) => string | undefined;
  onOpen?: (id: string) => void;
  /** How many to show before "Show more". */
  limit?: number;
  /** For a narrow column: no status, and a short origin. */
  compact?: boolean;
}

export function RecordLinks({
  records,
  noteOf,
  onOpen = openRecord,
  limit,
  compact,
}: RecordLinksProps): ReactNode {
  return (
    <LinkList items={records} keyOf={({ id }) => id} limit={limit}>
      {(record) => {
        const note = noteOf?.(record);
        return (
          <button type="button" onClick={() => onOpen(record.id)}>
            <RecordIcon record={record} />
            <span className="grow">
              <span className="record-link-title">
                <Text>{record.title}</Text>
              </span>
              {note ? (
                <span className="record-link-note">
                  <Text>{note}</Text>
                </span>
              ) : (
                <span className="byline">
                  <span>{KINDS[record.kind].label}</span>
                  <OriginLabel origin={record.origin} brief={compact} />
                  <Age of={record.recordedAt} />
                </span>
              )}
            </span>
            {!compact && <StatusBadge status={record.status} />}
          </button>
        );
      }}
    </LinkList>
  );
}
