import type { ReactNode } from 'react';
import type { OutcomeMetrics } from '../../../main/features/records/index.ts';
import { Section } from '../../components/Layout.tsx';
import { Text } from '../../components/Text.tsx';
import { fieldLabel, SUBJECTS } from '../../records/vocabulary.ts';
import { formatDuration, sentenceCase } from '../../text/format.ts';

function effortOf({ effort }: OutcomeMetrics): string {
  return Object.entries(effort)
    .filter(([, { measured }]) => measured > 0)
    .map(
      ([name, { total }]) =>
        `${fieldLabel(name)}: ${name.endsWith('_ms') ? formatDuration(total) : total.toLocaleString()}`,
    )
    .join(' · ');
}

export function Metrics({ metrics }: { metrics: OutcomeMetrics[] }): ReactNode {
  if (metrics.every(({ decisions, assessments }) => assessments.none === decisions)) return null;
  return (
    <Section title="How decisions turned out">
      <div className="card">
        <table className="metrics">
          <thead>
            <tr>
              {['Kind of work', 'Decisions', 'Good', 'Bad', 'Not yet known'].map((heading) => (
                <th key={heading} scope="col">
                  {heading}
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {metrics.map((row) => (
              <tr key={`${row.subject} ${row.taskType}`}>
                <th scope="row">
                  <Text>{sentenceCase(row.taskType)}</Text>{' '}
                  <span className="muted">· {SUBJECTS[row.subject]}</span>
                  <div className="muted small">{effortOf(row)}</div>
                </th>
                <td>{row.decisions}</td>
                <td>{row.assessments.good}</td>
                <td>{row.assessments.bad}</td>
                <td>{row.assessments.pending + row.assessments.unknown + row.assessments.none}</td>
              </tr>
            ))}
          </tbody>
        </table>
      </div>
    </Section>
  );
}
