import { expect, test } from 'vitest';
import { headingLink, linkSuggestions, noteCalled } from './suggestions.ts';

const notes = [
  { path: 'Vendors/Birch.md', title: 'Birch', aliases: ['Joiner'] },
  { path: 'North/Plan.md', title: 'Plan', aliases: [] },
  { path: 'South/plan.md', title: 'plan', aliases: [] },
];

test('a link is a name, or a path where the name is shared', () => {
  expect(linkSuggestions({ notes, attachments: ['files/quote.pdf'] }).map(({ link }) => link)).toEqual([
    'Birch',
    'Birch|Joiner',
    'North/Plan',
    'South/plan',
    'quote.pdf',
  ]);
});

test('headings come from the note that is named, without what would end the link', () => {
  expect(['south/Plan', 'birch', 'Joiner', 'irch'].map((name) => noteCalled(notes, name))).toEqual([
    notes[2],
    notes[0],
    notes[0],
    undefined,
  ]);
  expect(headingLink('C# | [[Birch]] terms')).toBe('C Birch terms');
});
