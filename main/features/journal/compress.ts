import { mask } from '../privacy/index.ts';
import { clip, counted, oneLine } from '../text/index.ts';
import { dayOf } from './journal.ts';
import type { JournalType, JournalView } from './views.ts';

/** The share of the budget that counting the rest may take. */
const COUNTS_SHARE = 0.35;

/** What a newcomer most needs comes first. */
function weight({ type, resolved, handoff }: JournalView): number {
  if (type === 'blocker') return resolved ? 2 : 0;
  if (type === 'handoff') return handoff === 'current' ? 0 : 4;
  return { decision: 1, finding: 2, done: 2, idea: 3, note: 3 }[type];
}

function nounOf(type: JournalType): string {
  return type === 'decision' ? 'decision remark' : type;
}

function entryLine(entry: JournalView): string {
  const state = entry.type === 'blocker' ? (entry.resolved ? 'resolved ' : 'open ') : '';
  return `${dayOf(entry)} ${state}${nounOf(entry.type)}: ${clip(mask(oneLine(entry.title)), 100)}`;
}

/** Counts by day, month, year or all together: the finest that fits. */
function countLines(entries: readonly JournalView[], budget: number): string[] {
  const byPeriod = (length: number): string[] =>
    Array.from(
      Map.groupBy(entries, (entry) => dayOf(entry).slice(0, length)),
      ([period, some]) => {
        const counts = Array.from(
          Map.groupBy(some, ({ type }) => type),
          ([type, { length: count }]) => (type === 'done' ? `${count} done` : counted(count, nounOf(type))),
        );
        return `${period || 'In all'}, not shown: ${counts.join(', ')}`;
      },
    );
  const fits = (lines: string[]): boolean => lines.join('\n').length <= budget;
  return [10, 7, 4, 0].values().map(byPeriod).find(fits) ?? [`${entries.length} more not shown`];
}

/** The whole journal within `maxChars` of at least 100: what matters most by title, and the rest as counts. */
export function compressHistory(newestFirst: readonly JournalView[], maxChars: number): string {
  const everything = newestFirst.map(entryLine).join('\n');
  if (everything.length <= maxChars) return everything;
  let room = Math.floor(maxChars * (1 - COUNTS_SHARE));
  const shown = new Set<JournalView>();
  for (const entry of newestFirst.toSorted((first, second) => weight(first) - weight(second))) {
    room -= entryLine(entry).length + 1;
    if (room < 0) break;
    shown.add(entry);
  }
  const lines = newestFirst.filter((entry) => shown.has(entry)).map(entryLine);
  const rest = newestFirst.filter((entry) => !shown.has(entry));
  return [...lines, ...countLines(rest, maxChars - lines.join('\n').length - 1)].join('\n');
}
