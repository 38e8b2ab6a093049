import { wordList } from '../text/index.ts';

const SKETCH_SIZE = 16;

function hashOf(word: string): number {
  let hash = 0x811c9dc5;
  for (let at = 0; at < word.length; at++) hash = Math.imul(hash ^ word.charCodeAt(at), 0x01000193);
  return hash;
}

/** A number for each pair of neighbouring words. Two texts that read alike share most of them. */
export function shinglesOf(text: string): Set<number> {
  const shingles = new Set<number>();
  let previous: number | undefined;
  for (const word of wordList(text)) {
    const hash = hashOf(word);
    if (previous !== undefined) {
      const mixed = Math.imul(Math.imul(previous, 31) ^ hash, 0x9e3779b1);
      shingles.add((mixed ^ (mixed >>> 15)) >>> 2);
    }
    previous = hash;
  }
  return shingles;
}

/** The smallest shingles: a sample that similar texts share, so that they can be found without comparing all pairs. */
export function sketchOf(text: string): number[] {
  return [...Uint32Array.from(shinglesOf(text)).sort().subarray(0, SKETCH_SIZE)];
}
