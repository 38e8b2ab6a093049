import { expect, test } from 'vitest';
import { obsidianAddress, outsideAddress } from './addresses.ts';

test.each(['https://example.org/a?b=c', 'http://example.org/', 'mailto:a@example.org'])(
  'opens %s',
  (address) => {
    expect(outsideAddress(address)).toBe(address);
  },
);

test.each(['file:///notes.md', ' JavaScript:1', 'obsidian://new', 'notes.md', ''])(
  'refuses "%s"',
  (address) => {
    expect(() => outsideAddress(address)).toThrow('only web and mail links');
  },
);

test('a file name cannot add to an Obsidian address', () => {
  const file = '/vault/Q&A #1 + 50%.md';
  expect([...new URL(obsidianAddress(file)).searchParams]).toEqual([['path', file]]);
});
