import { wordList } from '../text/index.ts';

const MAX_TERMS = 32;

const STOP_WORDS = new Set(
  `a an and are as at be but by can did do does for from had has have how i if in is it its me my of on or our s
   should so t that the their them there they this to us was we were what when where which who why will with
   would you your about`.split(/\s+/),
);

/** The words of a query that are worth looking for. One made only of common words keeps them all. */
export function queryTerms(query: string): string[] {
  const all = [...new Set(wordList(query))].filter((word) => !word.includes('"'));
  const telling = all.filter((word) => !STOP_WORDS.has(word));
  return (telling.length > 0 ? telling : all).slice(0, MAX_TERMS);
}
