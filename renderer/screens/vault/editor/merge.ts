import { diffArrays } from 'diff';

/** Replaces the characters of the earlier text from `from` up to `to`. */
export interface Edit {
  from: number;
  to: number;
  insert: string;
}

export interface Clash {
  mine: string;
  theirs: string;
}

export type Choice = 'mine' | 'theirs' | 'both';

const TIME_LIMIT_MS = 300;

/** With a last line that ends like the others, adding lines after it does not change it. */
function linesOf(text: string): string[] {
  return text.split('\n').map((line) => `${line}\n`);
}

/** Whole lines, as offsets in `before` with a line break added. */
function lineEdits(before: string, after: string): Edit[] {
  const parts = diffArrays(linesOf(before), linesOf(after), { timeout: TIME_LIMIT_MS });
  if (!parts) return [{ from: 0, to: before.length + 1, insert: `${after}\n` }];
  const edits: Edit[] = [];
  let position = 0;
  for (const { value, added, removed } of parts) {
    const text = value.join('');
    const last = edits.at(-1);
    const edit = last?.to === position ? last : { from: position, to: position, insert: '' };
    if (!added) position += text.length;
    if (!added && !removed) continue;
    if (added) edit.insert += text;
    edit.to = position;
    if (edit !== last) edits.push(edit);
  }
  return edits;
}

function applied(text: string, edits: Edit[], from: number, to: number): string {
  let [result, cursor] = ['', from];
  for (const edit of edits) {
    result += text.slice(cursor, edit.from) + edit.insert;
    cursor = edit.to;
  }
  return result + text.slice(cursor, to);
}

/** Small edits that turn one text into the other, so that a cursor outside them stays where it is. */
export function editsBetween(before: string, after: string): Edit[] {
  return lineEdits(before, after).map(({ from, to, insert }) => {
    // The added line break is not in the text, so an edit that reaches it moves back by one.
    if (to > before.length) {
      insert = (from > 0 ? `\n${insert}` : insert).slice(0, -1);
      [from, to] = [Math.max(0, from - 1), before.length];
    }
    let [head, tail] = [0, 0];
    const shorter = Math.min(to - from, insert.length);
    while (head < shorter && before[from + head] === insert[head]) head++;
    while (head + tail < shorter && before[to - 1 - tail] === insert.at(-1 - tail)) tail++;
    return { from: from + head, to: to - tail, insert: insert.slice(head, insert.length - tail) };
  });
}

/** Joins two sets of changes to `base`. Where they change the same lines differently, `choice` decides. */
export function merge(
  base: string,
  mine: string,
  theirs: string,
  choice: Choice,
): { text: string; clashes: Clash[] } {
  const whole = `${base}\n`;
  const ours = new Set(lineEdits(base, mine));
  const all = [...ours, ...lineEdits(base, theirs)].sort((a, b) => a.from - b.from || a.to - b.to);
  const groups: { from: number; to: number; edits: Edit[] }[] = [];
  for (const edit of all) {
    const last = groups.at(-1);
    const isSameGap = last?.from === edit.to;
    if (last && (edit.from < last.to || isSameGap)) {
      last.to = Math.max(last.to, edit.to);
      last.edits.push(edit);
    } else groups.push({ from: edit.from, to: edit.to, edits: [edit] });
  }
  const clashes: Clash[] = [];
  const joined = groups.map(({ from, to, edits }): Edit => {
    const { mine: own = [], theirs: other = [] } = Object.groupBy(edits, (edit) =>
      ours.has(edit) ? 'mine' : 'theirs',
    );
    const sides = { mine: applied(whole, own, from, to), theirs: applied(whole, other, from, to) };
    if (own.length === 0) return { from, to, insert: sides.theirs };
    if (other.length === 0 || sides.mine === sides.theirs) return { from, to, insert: sides.mine };
    clashes.push(sides);
    return { from, to, insert: choice === 'both' ? sides.mine + sides.theirs : sides[choice] };
  });
  return { text: applied(whole, joined, 0, whole.length).slice(0, -1), clashes };
}
