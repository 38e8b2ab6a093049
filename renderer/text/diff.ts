import { diffArrays } from 'diff';

export interface DiffPart {
  type: 'same' | 'added' | 'removed';
  text: string;
}

/** One item of a list, or line of a text. `number` counts in the new list, and is absent for a removal. */
export type DiffRow =
  | { type: 'same' | 'added'; text: string; number: number }
  | { type: 'removed'; text: string; number?: undefined }
  | { type: 'changed'; before: string; text: string; number: number };

/** Past this, a comparison shows everything as replaced rather than hold up the window. */
const GIVE_UP_MS = 250;
const LOOK_AHEAD = 5;
const MAX_SEGMENTED = 20_000;
const segmenter = new Intl.Segmenter(undefined, { granularity: 'word' });

function words(text: string): string[] {
  if (text.length > MAX_SEGMENTED) return text.split(/(?<=\s)/);
  return Array.from(segmenter.segment(text), (part) => part.segment);
}

function compare(
  before: string[],
  after: string[],
): { value: string[]; added?: boolean; removed?: boolean }[] {
  return (
    diffArrays(before, after, { timeout: GIVE_UP_MS }) ?? [
      { value: before, removed: true },
      { value: after, added: true },
    ]
  );
}

/** Neighbouring changed words become one removal and one addition, which reads as a phrase. */
export function diffWords(before: string, after: string): DiffPart[] {
  const parts: DiffPart[] = [];
  let removed = '';
  let added = '';
  function flush(): void {
    if (removed) parts.push({ type: 'removed', text: removed });
    if (added) parts.push({ type: 'added', text: added });
    removed = added = '';
  }
  const changes = compare(words(before), words(after));
  for (const [index, change] of changes.entries()) {
    const text = change.value.join('');
    if (change.removed) removed += text;
    else if (change.added) added += text;
    else if (text === ' ' && index > 0 && index < changes.length - 1) {
      removed += text;
      added += text;
    } else {
      flush();
      parts.push({ type: 'same', text });
    }
  }
  flush();
  return parts;
}

function readsAlike(a: string, b: string): boolean {
  const [first, second] = [new Set(a.toLowerCase().split(/\s+/)), new Set(b.toLowerCase().split(/\s+/))];
  return first.intersection(second).size * 3 >= Math.max(first.size, second.size);
}

/** Compares two lists, pairing a removed item with the added one that rewords it. */
export function diffRows(before: string[], after: string[]): DiffRow[] {
  const rows: DiffRow[] = [];
  let number = 0;
  let removed: string[] = [];
  let next = 0;
  function removeUpTo(end: number): void {
    for (const text of removed.slice(next, end)) rows.push({ type: 'removed', text });
    next = end;
  }
  for (const change of compare(before, after)) {
    if (!change.added) removeUpTo(removed.length);
    if (change.removed) {
      [removed, next] = [change.value, 0];
      continue;
    }
    for (const text of change.value) {
      number += 1;
      const onlyPair = removed.length === 1 && change.value.length === 1 && !/\s/.test(text);
      const offset = removed
        .slice(next, next + LOOK_AHEAD)
        .findIndex((old) => onlyPair || readsAlike(old, text));
      if (offset < 0) {
        rows.push({ type: change.added ? 'added' : 'same', text, number });
        continue;
      }
      removeUpTo(next + offset);
      rows.push({ type: 'changed', before: removed[next++] ?? '', text, number });
    }
  }
  removeUpTo(removed.length);
  return rows;
}
