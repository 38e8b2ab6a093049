export { clip, counted, lineAt, oneLine, sliceWhole } from './clip.ts';
export { moment } from './moment.ts';
export { likeness, UNSPACED, type Word, wordList, words } from './words.ts';
