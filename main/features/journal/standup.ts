import { type Standing, titleOf } from '../records/index.ts';
import { dayOf, type Journal } from './journal.ts';
import type { Standup } from './views.ts';

export function standup(journal: Journal, standing: Standing, since: string, until: string): Standup {
  const isInPeriod = (item: { at: string }): boolean => dayOf(item) >= since && dayOf(item) <= until;
  const entries = journal.list({ since, until });
  const blockers = journal.ofType('blocker').filter((blocker) => dayOf(blocker) <= until);
  const handoff = journal.ofType('handoff').find((each) => dayOf(each) <= until);
  return {
    since,
    until,
    done: entries.filter(({ type }) => type === 'done'),
    decisions: standing
      .all(['decision'])
      .filter((record) => isInPeriod({ at: record.recordedAt }) && standing.inForce(record))
      .reverse()
      .map((record) => ({
        id: record.id,
        title: titleOf(record),
        unreviewed: standing.status(record) === 'unreviewed',
      })),
    openBlockers: blockers.filter(({ resolved }) => !resolved || dayOf(resolved) > until),
    resolvedBlockers: blockers.filter(({ resolved }) => resolved && isInPeriod(resolved)),
    other: entries.filter(({ type }) => !['done', 'blocker', 'handoff'].includes(type)),
    nextSteps: handoff && handoff.handoff !== 'cleared' ? handoff.nextSteps : [],
  };
}
