import { expect, test } from 'vitest';
import { missingBlocks, withAddition } from './merged-text.ts';

test('only what the kept note lacks is offered, however it is wrapped', () => {
  expect(missingBlocks('One two\nthree.\n\nFour.\n', 'One two three.\n\nFive.\n')).toEqual(['Five.']);
});

test('a code block with a blank line in it stays whole', () => {
  const changed = '```\nfirst\n\nother\n```';
  expect(missingBlocks('```\nfirst\n\nsecond\n```', changed)).toEqual([changed]);
});

test('adding nothing changes nothing', () => {
  expect(withAddition('Text.\n\n\n', ' \n')).toBe('Text.\n\n\n');
  expect(withAddition('Text.\n', 'More.')).toBe('Text.\n\nMore.\n');
});
