import type { VaultListing } from '../../../main/features/vault/index.ts';
import { isTemplate } from './groups.ts';
import { nameOf } from './paths.ts';
import { typeLabel } from './vocabulary.ts';

/** A type of note: one of Cairn's template files, or a note in the vault's Templates folder. */
export type Template = { key: string; label: string; description: string } & (
  | { text: string }
  /** `type` is for a template that does not set one itself. */
  | { noteId: string; type?: string }
);

export const FREE_TYPE = 'note';

/** Each of Cairn's templates opens with a comment that says what it is for, which a new note leaves out. */
const DESCRIPTION = /^\n%% (.*) %%\n\n?/m;

const FILES = import.meta.glob<string>('./types/*.md', { query: '?raw', import: 'default', eager: true });

const BUILT_IN = Object.entries(FILES)
  .map(([path, file]): Template => {
    const text = file.replaceAll('\r\n', '\n');
    const key = nameOf(path);
    return {
      key,
      label: typeLabel(key),
      description: DESCRIPTION.exec(text)?.[1] ?? '',
      text: text.replace(DESCRIPTION, ''),
    };
  })
  .sort(
    (a, b) => Number(b.key === FREE_TYPE) - Number(a.key === FREE_TYPE) || a.label.localeCompare(b.label),
  );

export function templatesOf(listing: VaultListing | undefined): Template[] {
  const own = (listing?.notes ?? []).filter(isTemplate).map(({ id, path, type }) => ({
    key: id,
    label: `${nameOf(path)} (your template)`,
    description: 'From the Templates folder of this vault.',
    noteId: id,
    type: type ? undefined : nameOf(path),
  }));
  return [...BUILT_IN.slice(0, 1), ...own, ...BUILT_IN.slice(1)];
}

/** Fills in the placeholders of Obsidian's own templates. */
export function fillTemplate(text: string, title: string, now: Date): string {
  const local = new Date(now.getTime() - now.getTimezoneOffset() * 60_000).toISOString();
  const values = { title, date: local.slice(0, 10), time: local.slice(11, 16) };
  return text.replace(/\{\{(title|date|time)\}\}/g, (_whole, name: keyof typeof values) => values[name]);
}
