import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { editsBetween, merge } from './merge.ts';

const text = fc
  .array(fc.constantFrom('a', 'b', 'é', '\n', '\n'), { maxLength: 14 })
  .map((parts) => parts.join(''));
const SEEDED = { seed: 4, numRuns: 3000 };

test('the edits between two texts turn one into the other', async () => {
  await fc.assert(
    fc.property(text, text, (before, after) => {
      const edits = editsBetween(before, after);
      const result = edits.reduceRight(
        (now, { from, to, insert }) => now.slice(0, from) + insert + now.slice(to),
        before,
      );
      expect(result).toBe(after);
      expect(edits.every(({ from, to }, index) => from <= to && from >= (edits[index - 1]?.to ?? 0))).toBe(
        true,
      );
    }),
    SEEDED,
  );
});

test('a change on one side, or the same on both, merges as it is', async () => {
  await fc.assert(
    fc.property(text, text, (base, changed) => {
      for (const [mine, theirs] of [
        [changed, base],
        [base, changed],
        [changed, changed],
      ])
        expect(merge(base, mine, theirs, 'both')).toEqual({ text: changed, clashes: [] });
    }),
    SEEDED,
  );
});

test('keeping both loses nothing that either side typed', async () => {
  await fc.assert(
    fc.property(text, fc.nat(14), fc.nat(14), text, (base, here, there, more) => {
      const mine = `${base.slice(0, here)}M${more}${base.slice(here + 1)}`;
      const theirs = `${base.slice(0, there)}T${base.slice(there + 2)}`;
      expect(merge(base, mine, theirs, 'both').text.replace(/[^MT]/g, '')).toMatch(/^(MT|TM)$/);
    }),
    SEEDED,
  );
});

test('neighbouring lines merge, and so does a line added after the last', () => {
  expect(merge('a\nb', 'A\nb', 'a\nB', 'mine')).toEqual({ text: 'A\nB', clashes: [] });
  expect(merge('a\nb', 'a\nb!', 'a\nb\nc', 'mine')).toEqual({ text: 'a\nb!\nc', clashes: [] });
});

test('a choice settles only the lines that clash', () => {
  const choose = (choice) => merge('a\n\nb\n\nc', 'A\n\nmine\n\nc', 'a\n\ntheirs\n\nC', choice);
  expect(choose('mine')).toEqual({
    text: 'A\n\nmine\n\nC',
    clashes: [{ mine: 'mine\n', theirs: 'theirs\n' }],
  });
  expect(choose('theirs').text).toBe('A\n\ntheirs\n\nC');
  expect(choose('both').text).toBe('A\n\nmine\ntheirs\n\nC');
});
