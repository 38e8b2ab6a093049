/** Finds characters that a reader cannot see but an assistant would read. */

const HIDDEN = String.raw`[[\p{Default_Ignorable_Code_Point}\p{Cf}\p{Cc}\u2028\u2029\u2800]--[\t\n\r\u0600-\u0605\u06DD\u070F\u0890\u0891\u08E2]]`;

function scripts(names: string): string {
  return `[${names.replace(/\w+ ?/g, (name) => String.raw`\p{Script_Extensions=${name.trim()}}`)}]`;
}

const JOINING = `[${scripts('Arab Syrc Nkoo Mong Deva Beng Guru Gujr Orya Taml Telu Knda Mlym Sinh Mymr Khmr Tibt')}--${scripts('Latn')}]`;
const UNSPACED = `[${scripts('Thai Laoo Khmr Mymr')}--${scripts('Latn')}]`;
const RIGHT_TO_LEFT = `[${scripts('Arab Hebr Syrc Thaa')}--${scripts('Latn')}]`;
const PICTURE = String.raw`\p{Extended_Pictographic}[\uFE0E\uFE0F\p{Emoji_Modifier}]?`;

/** Each allows one invisible character where spelling needs it, so a run that carries data still shows. */
const ORDINARY = [
  String.raw`\p{RGI_Emoji_Tag_Sequence}`,
  String.raw`\p{Emoji_Keycap_Sequence}`,
  String.raw`${PICTURE}(?:\u200D${PICTURE}){0,3}`,
  String.raw`(?<=${JOINING})[\u200C\u200D]`,
  String.raw`(?<=${UNSPACED})\u200B`,
  String.raw`(?<=${RIGHT_TO_LEFT}[\p{P} ]?)[\u200E\u200F\u061C]`,
  String.raw`(?<=\p{Script=Han})[\uFE00-\uFE02\u{E0100}-\u{E011F}]`,
  String.raw`(?<=[\u1820-\u18AA])[\u180B-\u180F]`,
];

const ANY_HIDDEN = new RegExp(HIDDEN, 'v');
const SCAN = new RegExp(`${ORDINARY.join('|')}|(?<hidden>${HIDDEN}+)`, 'gv');

export interface TextRun {
  text: string;
  hidden: boolean;
  /** Where the run starts in the whole text. */
  start: number;
}

export function splitInvisible(text: string): TextRun[] {
  const runs: TextRun[] = [];
  let start = 0;
  for (const match of ANY_HIDDEN.test(text) ? text.matchAll(SCAN) : []) {
    if (!match.groups?.hidden) continue;
    if (match.index > start) runs.push({ text: text.slice(start, match.index), hidden: false, start });
    runs.push({ text: match[0], hidden: true, start: match.index });
    start = match.index + match[0].length;
  }
  if (start < text.length) runs.push({ text: text.slice(start), hidden: false, start });
  return runs;
}

/** Counts the invisible characters in a string, or in every string inside a list or object. */
export function countInvisible(value: unknown): number {
  if (typeof value === 'string') {
    return splitInvisible(value).reduce((sum, run) => sum + (run.hidden ? [...run.text].length : 0), 0);
  }
  if (typeof value !== 'object' || value === null) return 0;
  return Object.values(value).reduce<number>((sum, item) => sum + countInvisible(item), 0);
}

export function removeInvisible(text: string): string {
  return splitInvisible(text)
    .map((run) => (run.hidden ? '' : run.text))
    .join('');
}

const TAG_OFFSET = 0xe0000;
const NAMES: [RegExp, string][] = [
  [/[\u200B\u2060\uFEFF]/u, 'zero-width space'],
  [/\u200C|\u200D/u, 'zero-width joiner'],
  [/\p{Bidi_Control}/u, 'direction change'],
  [/\u00AD/u, 'soft hyphen'],
];

/** Says what a hidden run is. Tag characters mirror ASCII, so their message is spelled out. */
export function describeInvisible(run: string): string {
  const codes = [...run].map((character) => character.codePointAt(0) ?? 0);
  const tagged = codes.map((code) => code - TAG_OFFSET).filter((code) => code >= 0x20 && code < 0x7f);
  if (tagged.length > 0) return `hidden text: ${tagged.map((code) => String.fromCharCode(code)).join('')}`;
  if (codes.length > 1) return `${codes.length} invisible characters`;
  return NAMES.find(([pattern]) => pattern.test(run))?.[1] ?? 'invisible character';
}
