import { likeness, lineAt, sliceWhole, UNSPACED, wordList, words } from '../text/index.ts';
import { type Folded, fold } from './fold.ts';

const CONTEXT_LENGTH = 240;
const LANDMARK_LENGTH = 40;
const WORD_CHARACTER = new RegExp(`[[\\p{L}\\p{N}]--[${UNSPACED}]]`, 'v');

/** A quotation in its source's own wording, with what is needed to find it again. */
export interface Passage {
  quote: string;
  before: string;
  after: string;
  line: number;
  /** How often the wording stood in the source. */
  occurrences: number;
}

export type PassageCheck = { changed: false } | { changed: true; now?: Passage };

/** True inside a word or a number, so that "30" is found in neither "130" nor "30,000". */
function splitsWord(text: string, index: number): boolean {
  if (WORD_CHARACTER.test(text[index - 1] ?? '') && WORD_CHARACTER.test(text[index] ?? '')) return true;
  const numberAt = (start: number): boolean => start >= 0 && /^\d[.,]\d$/.test(text.slice(start, start + 3));
  return numberAt(index - 1) || numberAt(index - 2);
}

function occurrences(text: string, wording: string): number[] {
  const found: number[] = [];
  if (wording === '') return found;
  for (let at = text.indexOf(wording); at !== -1; at = text.indexOf(wording, at + 1)) {
    if (!splitsWord(text, at) && !splitsWord(text, at + wording.length)) found.push(at);
  }
  return found;
}

/** The first few places of a landmark, or `edge` for an empty one. */
function positions(text: string, landmark: string, edge: number): number[] {
  if (landmark === '') return [edge];
  const found: number[] = [];
  for (let at = text.indexOf(landmark); at !== -1 && found.length < 30; at = text.indexOf(landmark, at + 1)) {
    found.push(at);
  }
  return found;
}

/** Lower case that keeps every character in its place. */
function lowerInPlace(text: string): string {
  return text.replaceAll('İ', 'i').toLowerCase();
}

/** A source's text, ready to be searched for quotations. */
export class QuotableText {
  readonly #original: string;
  readonly #folded: Folded;

  constructor(text: string) {
    this.#original = text;
    this.#folded = fold(text);
  }

  /** The passage that a quote means, whatever its wrapping, typography or letter case. */
  find(quote: string): Passage | undefined {
    const { text } = this.#folded;
    const wording = fold(quote).text;
    const start = occurrences(text, wording)[0] ?? occurrences(lowerInPlace(text), lowerInPlace(wording))[0];
    return start === undefined ? undefined : this.#passage(start, start + wording.length);
  }

  /** The sentences that share most words with a quote, if they share at least `minimum` of them. */
  nearest(quote: string, minimum: number): Passage | undefined {
    const wanted = wordList(quote);
    const needed = new Map<string, number>();
    for (const word of wanted) needed.set(word, (needed.get(word) ?? 0) + 1);

    const reach = Math.ceil(wanted.length * 1.25) + 2;
    const window: { text: string; start: number; position: number }[] = [];
    let best = { shared: 0, start: 0, end: 0 };
    let shared = 0;
    let position = 0;
    const release = (): void => {
      const word = window.shift()?.text ?? '';
      needed.set(word, (needed.get(word) ?? 0) + 1);
      if ((needed.get(word) ?? 0) > 0) shared--;
    };
    for (const word of words(this.#folded.text)) {
      position++;
      const missing = needed.get(word.text);
      if (missing === undefined) continue;
      window.push({ ...word, position });
      needed.set(word.text, missing - 1);
      if (missing > 0) shared++;
      while (window[0] && (position - window[0].position >= reach || (needed.get(window[0].text) ?? 0) < 0)) {
        release();
      }
      const start = window[0]?.start ?? word.start;
      if (shared > best.shared || (shared === best.shared && word.end - start < best.end - best.start)) {
        best = { shared, start, end: word.end };
      }
    }
    if (best.shared === 0 || best.shared < wanted.length * minimum) return undefined;
    return this.#passage(this.#sentenceEdge(best.start, -1), this.#sentenceEdge(best.end, 1));
  }

  /** Whether a passage of an earlier version still stands here, and if not, what took its place. */
  check(earlier: Passage): PassageCheck {
    const { text } = this.#folded;
    const wording = fold(earlier.quote).text;
    const before = fold(earlier.before).text.slice(-LANDMARK_LENGTH).trim();
    const after = fold(earlier.after).text.slice(0, LANDMARK_LENGTH).trim();

    const found = occurrences(text, wording);
    if (found.length >= earlier.occurrences) return { changed: false };
    // Some copies of the wording have gone; the surroundings tell whether the cited one is among them.
    const follows = (at: number): boolean => before !== '' && text.slice(0, at).trimEnd().endsWith(before);
    const precedes = (at: number): boolean => after !== '' && text.slice(at).trimStart().startsWith(after);
    if (found.some((at) => follows(at) && precedes(at + wording.length))) return { changed: false };

    const gap = this.#gapBetween(before, after, wording);
    if (!gap && found.some((at) => follows(at) || precedes(at + wording.length))) return { changed: false };
    if (gap && text.slice(gap.start, gap.end).trim() === wording) return { changed: false };
    if (gap && /[\p{L}\p{N}]/u.test(text.slice(gap.start, gap.end))) {
      return { changed: true, now: this.#passage(gap.start, gap.end) };
    }
    // With nothing left in its place, only a close match is taken for the same passage, moved and edited.
    return { changed: true, now: found.length > 0 ? undefined : this.nearest(wording, gap ? 0.75 : 0.5) };
  }

  /** The stretch between two landmarks that is most like `wording`. An empty landmark is an end of the text. */
  #gapBetween(before: string, after: string, wording: string): { start: number; end: number } | undefined {
    const { text } = this.#folded;
    const limit = wording.length * 2 + 400;
    const wanted = new Set(wordList(wording));
    const gaps = positions(text, before, 0).flatMap((at) => {
      const start = at + before.length;
      const stretch = text.slice(start, start + limit + after.length);
      return positions(stretch, after, text.length - start)
        .filter((length) => length <= limit)
        .map((length) => ({
          start,
          end: start + length,
          score: likeness(wanted, new Set(wordList(stretch.slice(0, length)))),
        }));
    });
    return gaps.sort((a, b) => b.score - a.score || a.end - a.start - (b.end - b.start))[0];
  }

  #sentenceEdge(from: number, step: 1 | -1): number {
    const { text, starts, ends } = this.#folded;
    let at = from;
    for (; at > 0 && at < text.length && Math.abs(at - from) < CONTEXT_LENGTH; at += step) {
      const endsSentence = /[.!?] |[。！？]./s.test(text.slice(at - 1, at + 1));
      const endsBlock = /\n\s*(\n|[-#|]|\d+\.)/.test(
        this.#original.slice(starts[at], ends[at + 2] ?? ends[at]),
      );
      if (endsSentence || (text[at] === ' ' && endsBlock)) break;
    }
    return at;
  }

  #passage(from: number, to: number): Passage {
    const { text, starts, ends } = this.#folded;
    const wording = text.slice(from, to).trim();
    const first = text.indexOf(wording, from);
    const start = starts[first] ?? 0;
    const end = ends[first + wording.length - 1] ?? start;
    return {
      quote: sliceWhole(this.#original, start, end),
      before: sliceWhole(this.#original, start - CONTEXT_LENGTH, start),
      after: sliceWhole(this.#original, end, end + CONTEXT_LENGTH),
      line: lineAt(this.#original, start),
      occurrences: Math.max(1, occurrences(text, wording).length),
    };
  }
}
