const MARK = '\uFEFF';

/** A file's text with `\n` line endings and no byte-order mark. */
export function plainText(raw: string): string {
  return raw.replace(/^\uFEFF/, '').replace(/\r\n?/g, '\n');
}

/** New text in the file's own dress. Where the two begin and end alike, every byte stays, mixed endings too. */
export function dressedLike(text: string, raw: string): string {
  const mark = raw.startsWith(MARK) ? MARK : '';
  const [ending = '\n'] = /\r\n?|\n/.exec(raw) ?? [];
  const linesOf = (whole: string): string[] => whole.split(/(?<=\n|\r(?!\n))/);
  const [old, lines] = [linesOf(raw.slice(mark.length)), linesOf(text)];
  const shorter = Math.min(old.length, lines.length);
  let head = 0;
  while (head < shorter && plainText(old[head] ?? '') === lines[head]) head++;
  let tail = 0;
  while (head + tail < shorter && plainText(old.at(-1 - tail) ?? '') === lines.at(-1 - tail)) tail++;
  const endingOf = (line: number): string =>
    (old.length === lines.length && /\r\n?$|\n$/.exec(old[line] ?? '')?.[0]) || ending;
  const middle = lines
    .slice(head, lines.length - tail)
    .map((line, position) => line.replace('\n', endingOf(head + position)))
    .join('');
  return mark + old.slice(0, head).join('') + middle + old.slice(old.length - tail).join('');
}
