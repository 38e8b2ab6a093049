import { expect, test } from 'vitest';
import type { NoteSummary, VaultListing } from '../../../main/features/vault/index.ts';
import { findGroup, notesNamed } from './groups.ts';
import { folderForLink, nameOf } from './paths.ts';

function note(path: string, more: Partial<NoteSummary> = {}): NoteSummary {
  return {
    id: path,
    path,
    title: nameOf(path),
    tags: [],
    aliases: [],
    status: 'own',
    version: 1,
    updatedAt: '',
    ...more,
  };
}

function vault(...notes: NoteSummary[]): VaultListing {
  return { folder: '', isOwn: true, available: true, notes, folders: ['Empty'], attachments: [] };
}

test('a tag counts each note once, in any letter case, with the tags within it', () => {
  const listing = vault(note('a.md', { tags: ['Money/in', 'money/out'] }), note('b.md', { tags: ['MONEY'] }));
  const money = findGroup(listing, 'tags', 'money');
  expect(money?.all.map(({ title }) => title)).toEqual(['a', 'b']);
  expect(money?.groups.map(({ name }) => name)).toEqual(['in', 'out']);
});

test('empty folders are listed, and a template is not a note of its type', () => {
  const listing = vault(note('Templates/Lesson.md', { type: 'lesson' }), note('a.md', { type: 'lesson' }));
  expect(findGroup(listing, 'folders', '')?.groups.map(({ name }) => name)).toEqual(['Empty', 'Templates']);
  expect(findGroup(listing, 'types', 'lesson')?.all).toHaveLength(1);
});

test('names match without accents, the closest first', () => {
  const notes = [
    note('Old café.md'),
    note('Tea.md', { aliases: ['Cafeteria'] }),
    note('Café.md'),
    note('cafe/x.md'),
  ];
  expect(notesNamed(notes, 'CAFE').map(({ title }) => title)).toEqual(['Café', 'Old café', 'Tea']);
});

test.each([
  ['New', 'a/b'],
  ['c/New', 'c'],
  ['/New', ''],
  ['./c/New', 'a/b/c'],
  ['../New', 'a'],
  ['../../../New', ''],
])('a note for the link %s is made in "%s"', (target, folder) => {
  expect(folderForLink(target, 'a/b/From.md')).toBe(folder);
});
