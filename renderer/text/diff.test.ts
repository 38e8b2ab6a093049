import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { diffRows, diffWords } from './diff.ts';

const sentence = fc
  .array(fc.constantFrom('pay', 'in', '30', 'days', '日本', '👩🏽‍⚕️', '\n'))
  .map((w) => w.join(' '));

test('marks only the changed phrase', () => {
  expect(diffWords('Pay within 30 calendar days.', 'Pay within 45 working days.')).toEqual([
    { type: 'same', text: 'Pay within ' },
    { type: 'removed', text: '30 calendar' },
    { type: 'added', text: '45 working' },
    { type: 'same', text: ' days.' },
  ]);
});

test('pairs a reworded item with its old wording', () => {
  const rows = diffRows(
    ['Keep it', 'No travel', 'Pay in 30 days'],
    ['Keep it', 'Pay in 45 days', 'Use English'],
  );
  expect(rows.map((row) => row.type)).toEqual(['same', 'removed', 'changed', 'added']);
});

test('a word diff holds both texts exactly', async () => {
  await fc.assert(
    fc.property(sentence, sentence, (before, after) => {
      const without = (type: string) =>
        diffWords(before, after)
          .flatMap((part) => (part.type === type ? [] : part.text))
          .join('');
      expect([without('added'), without('removed')]).toEqual([before, after]);
    }),
    { seed: 1 },
  );
});

test('a list diff holds both lists exactly', async () => {
  await fc.assert(
    fc.property(fc.array(sentence), fc.array(sentence), (before, after) => {
      const rows = diffRows(before, after);
      const old = rows.filter((row) => row.type !== 'added');
      expect(old.map((row) => (row.type === 'changed' ? row.before : row.text))).toEqual(before);
      expect(rows.filter((row) => row.type !== 'removed').map((row) => row.text)).toEqual(after);
    }),
    { seed: 1 },
  );
});
