import type { ReactNode } from 'react';
import type { RecordView } from '../../main/features/records/index.ts';
import { Age } from '../components/Age.tsx';
import { Badge } from '../components/Badge.tsx';
import { Text } from '../components/Text.tsx';
import { formatDate } from '../text/format.ts';
import { FlagBadge, OriginLabel, StatusBadge } from './Labels.tsx';
import { KINDS, SUBJECTS } from './vocabulary.ts';

const MAX_HEADING = 240;

/** The field to show as the heading, unless it is too long to read as one. */
export function headlineOf(record: RecordView): { field?: string; text: string } {
  const { headline, label } = KINDS[record.kind];
  const value = Object.entries(record.fields).find(([name]) => name === headline)?.[1];
  return typeof value === 'string' && value.length <= MAX_HEADING
    ? { field: headline, text: value }
    : { text: label };
}

export function RecordHeader({ record, title }: { record: RecordView; title?: string }): ReactNode {
  const { label, icon } = KINDS[record.kind];
  return (
    <div className="record-header">
      <div className="row wrap">
        <Badge icon={icon}>{label}</Badge>
        <StatusBadge status={record.status} />
        {record.flags.length > 0 && <FlagBadge />}
      </div>
      <h2 className="page-title" dir="auto">
        <Text>{title ?? headlineOf(record).text}</Text>
      </h2>
      <div className="byline">
        <OriginLabel origin={record.origin} />
        <Age of={record.recordedAt} />
        {record.subject !== 'general' && <span>{SUBJECTS[record.subject]}</span>}
        {record.appliesFrom && <span>Applies from {formatDate(record.appliesFrom)}</span>}
      </div>
    </div>
  );
}
