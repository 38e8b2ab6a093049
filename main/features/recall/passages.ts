import { clip, oneLine, sliceWhole, words } from '../text/index.ts';

const PASSAGE_LENGTH = 1200;
const EXCERPT_LENGTH = 280;

export interface Span {
  start: number;
  end: number;
}

/** Cuts a text into passages, at a paragraph where it can, else at a line or a space. */
export function splitPassages(text: string): Span[] {
  const spans: Span[] = [];
  for (let start = 0; start < text.length; ) {
    const stretch = text.slice(start, start + PASSAGE_LENGTH);
    const cut = ['\n#', '\n\n', '\n', '。', ' ']
      .map((separator) => stretch.lastIndexOf(separator) + 1)
      .find((at) => at > PASSAGE_LENGTH / 3);
    const end = start + (stretch.length < PASSAGE_LENGTH ? stretch.length : (cut ?? stretch.length));
    spans.push({ start, end });
    start = end;
  }
  return spans;
}

/** The stretch of a passage that holds most of the query's words, and where it starts. */
export function excerpt(passage: string, terms: readonly string[]): { text: string; offset: number } {
  const stem = (word: string): string => word.slice(0, 5);
  const wanted = new Set(terms.map(stem));
  const matches = [...words(passage)].filter((word) => wanted.has(stem(word.text)));
  let best = { offset: 0, count: 0 };
  for (const { start } of matches) {
    const near = matches.filter((word) => word.start >= start && word.end <= start + EXCERPT_LENGTH * 0.7);
    const count = new Set(near.map((word) => stem(word.text))).size;
    if (count > best.count) best = { offset: start, count };
  }
  const lineStart = passage.lastIndexOf('\n', best.offset) + 1;
  const lead = best.offset - EXCERPT_LENGTH * 0.25;
  const start =
    lineStart >= lead ? lineStart : Math.min(best.offset, passage.indexOf(' ', lead) + 1 || best.offset);
  const text = clip(oneLine(sliceWhole(passage, start, start + EXCERPT_LENGTH * 2)), EXCERPT_LENGTH);
  return { text: start > lineStart ? `…${text}` : text, offset: best.offset };
}
