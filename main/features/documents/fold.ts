const SAME_AS: Record<string, string> = Object.fromEntries([
  ...[...'‘’‚‛′'].map((character) => [character, "'"]),
  ...[...'“”„‟«»'].map((character) => [character, '"']),
  ...[...'‐‑‒–—−'].map((character) => [character, '-']),
  ...[...'\u00AD\u200B\uFEFF'].map((character) => [character, '']),
]);

// In order: white space with any quote marks that start a line; Markdown emphasis at the edge of a
// word; plain ASCII; one character with its accents.
const PIECE =
  /(\s*\n[ \t]*(?:>[ \t]*)*\s*|[^\S\uFEFF]+)|((?<![\p{L}\p{N}])[*_`]+|[*_`]+(?![\p{L}\p{N}]))|((?:[!-)+-^a-~](?!\p{M}))+)|.\p{M}*/gsu;

/** Text with its typography evened out, and where each character of it came from. */
export interface Folded {
  text: string;
  starts: number[];
  ends: number[];
}

/** Removes what can differ between two copies of one wording: wrapping, quote style, ligatures, emphasis. */
export function fold(original: string): Folded {
  const pieces: string[] = [];
  const starts: number[] = [];
  const ends: number[] = [];
  for (const { 0: piece, 1: space, 2: emphasis, 3: ascii, index } of original.matchAll(PIECE)) {
    if (emphasis || (space && (pieces.at(-1) ?? ' ') === ' ')) continue;
    const folded = space ? ' ' : (ascii ?? SAME_AS[piece] ?? evenOut(piece));
    if (folded === '') continue;
    pieces.push(folded);
    for (let offset = 0; offset < folded.length; offset++) {
      starts.push(ascii ? index + offset : index);
      ends.push(ascii ? index + offset + 1 : index + piece.length);
    }
  }
  return { text: pieces.join('').trimEnd(), starts, ends };
}

/** Superscripts and fractions keep their form, since 10² is not 102. */
function evenOut(character: string): string {
  return character.normalize(/\p{No}/u.test(character) ? 'NFC' : 'NFKC');
}
