import type { ReactNode } from 'react';
import type { RecordSummary, ReviewView } from '../../main/features/records/index.ts';
import { Section } from '../components/Layout.tsx';
import { Text } from '../components/Text.tsx';
import { formatMoment } from '../text/format.ts';
import { StatusBadge } from './Labels.tsx';
import { openRecord } from './links.ts';
import { wordsFor } from './review.ts';
import { originName } from './vocabulary.ts';

interface HistoryProps {
  record: RecordSummary;
  lineage: RecordSummary[];
  reviews: ReviewView[];
}

/** The records in its line and the person's verdicts on it, oldest first. */
export function History({ record, lineage, reviews }: HistoryProps): ReactNode {
  const relatives = lineage.filter(({ id }) => id !== record.id);
  const events = [
    { ...record, content: <Text>{`${originName(record.origin)} recorded this`}</Text> },
    ...relatives.map((other) => ({
      ...other,
      content: (
        <>
          <Text>{originName(other.origin)}</Text> recorded {other.id < record.id ? 'an earlier' : 'a later'}{' '}
          version:{' '}
          <button type="button" className="link" onClick={() => openRecord(other.id)}>
            <Text>{other.title}</Text>
          </button>{' '}
          <StatusBadge status={other.status} />
        </>
      ),
    })),
    ...reviews.map((review) => ({
      ...review,
      content: (
        <>
          {wordsFor(review.verdict, [{ ...record, flags: [] }]).done} by you{review.undone && ', then undone'}
          {review.reason && <Text>{`: “${review.reason}”`}</Text>}
        </>
      ),
    })),
  ].toSorted((a, b) => a.recordedAt.localeCompare(b.recordedAt));
  return (
    <Section title="History">
      <ol className="timeline">
        {events.map((event) => (
          <li key={event.id}>
            <div>{event.content}</div>
            <time className="muted small" dateTime={event.recordedAt}>
              {formatMoment(event.recordedAt)}
            </time>
          </li>
        ))}
      </ol>
    </Section>
  );
}
