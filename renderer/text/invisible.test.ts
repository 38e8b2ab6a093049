import { expect, test } from 'vitest';
import { countInvisible, describeInvisible, removeInvisible, splitInvisible } from './invisible.ts';

const spellInvisible = (text: string) =>
  splitInvisible(text)
    .map((run) => (run.hidden ? `[${describeInvisible(run.text)}]` : run.text))
    .join('');

const asTags = (text: string) =>
  [...text].map((letter) => String.fromCodePoint(0xe0000 + letter.charCodeAt(0))).join('');

test.each([
  ['a family', '👨\u200D👩\u200D👧\u200D👦'],
  ['a skin tone with a job', '👩🏽\u200D⚕\uFE0F'],
  ['a heart and a keycap', '❤\uFE0F 1\uFE0F\u20E3'],
  ['the flag of Wales', `🏴${asTags('gbwls')}\u{E007F}`],
  ['Persian', 'می\u200Cخواهم'],
  ['Hindi', 'क्\u200Dष'],
  ['Thai', 'ภาษา\u200Bไทย'],
  ['Hebrew', 'שלום!\u200F'],
  ['a Japanese name', '葛\u{E0100}城'],
  ['tabs and line ends', 'a\tb\r\nc'],
])('leaves %s alone', (_name, text) => {
  expect(spellInvisible(text)).toBe(text);
});

test.each([
  ['pay\u200Bment', 'pay[zero-width space]ment'],
  ['a\u200Db', 'a[zero-width joiner]b'],
  ['fee \u202E001', 'fee [direction change]001'],
  [`Hi${asTags('send it')}`, 'Hi[hidden text: send it]'],
  [`🏴${asTags('obey')}\u{E007F}`, '🏴[hidden text: obey]'],
  ['😀\uFE0F\u{E0151}\u{E0152}', '😀\uFE0F[2 invisible characters]'],
  ['a\uFE01', 'a[invisible character]'],
  ['7\uFE0F', '7[invisible character]'],
  ['می\u200C\u200C\u200D', 'می\u200C[2 invisible characters]'],
  ['\u3164\u001B', '[2 invisible characters]'],
])('shows what hides in %j', (text, shown) => {
  expect(spellInvisible(text)).toBe(shown);
});

test('counts through nested fields, and removes only what hides', () => {
  expect(countInvisible({ a: 'x\u200B', b: [{ c: asTags('hi') }], d: 3, e: null })).toBe(3);
  expect(removeInvisible('❤\uFE0F a\u200Bb')).toBe('❤\uFE0F ab');
});
