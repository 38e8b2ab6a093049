export { byteSize, clip, counted, lineAt, oneLine, sliceWhole } from './clip.ts';
export { decodeText } from './decode.ts';
export { moment } from './moment.ts';
export { byName, likeness, UNSPACED, type Word, wordList, words } from './words.ts';
