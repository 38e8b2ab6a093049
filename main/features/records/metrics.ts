import type { Standing } from './standing.ts';
import type { OutcomeMetrics } from './views.ts';

/**
 * How decisions turned out, by task type and subject. Replaced and withdrawn decisions count too,
 * so that failures cannot be revised out of the figures.
 */
export function outcomeMetrics(standing: Standing): OutcomeMetrics[] {
  const groups = new Map<string, OutcomeMetrics>();
  for (const decision of standing.all(['decision'])) {
    if (decision.payload.proposal && !standing.verdict(decision, 'accept')) continue;
    const episode = standing.target(decision, 'episode');
    const taskType = episode?.kind === 'episode' ? episode.payload.fields.task_type : 'unspecified';
    const key = `${decision.subject} ${taskType.toLowerCase()}`;
    const group = groups.get(key) ?? {
      taskType,
      subject: decision.subject,
      decisions: 0,
      assessments: { good: 0, bad: 0, pending: 0, unknown: 0, none: 0 },
      effort: {},
    };
    groups.set(key, group);

    const outcome = standing
      .linkedTo(decision.id, 'decision')
      .filter((record) => record.kind === 'outcome')
      .findLast((record) => standing.inForce(record))?.payload.fields;
    group.decisions++;
    group.assessments[outcome?.assessment ?? 'none']++;
    for (const [name, value] of Object.entries(outcome ?? {})) {
      if (typeof value !== 'number') continue;
      const { total, measured } = group.effort[name] ?? { total: 0, measured: 0 };
      group.effort[name] = { total: total + value, measured: measured + 1 };
    }
  }
  return [...groups.values()].sort((first, second) => second.decisions - first.decisions);
}
