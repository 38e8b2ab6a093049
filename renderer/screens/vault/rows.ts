import type { NoteSummary } from '../../../main/features/vault/index.ts';
import type { Group } from './groups.ts';

/** A line of the list. A note with two tags has two. */
export type Row = { key: string; parent: string; level: number; position: number; siblings: number } & (
  | { group: Group; open: boolean; note?: undefined }
  | { note: NoteSummary; group?: undefined }
);

export function rowKey(row: Row): string {
  return row.key;
}

export function treeRows(top: Pick<Group, 'key' | 'groups' | 'notes'>, expanded: ReadonlySet<string>): Row[] {
  const rows: Row[] = [];
  function add({ key: parent, groups, notes }: typeof top, level: number): void {
    const siblings = groups.length + notes.length;
    let position = 0;
    for (const group of groups) {
      const open = expanded.has(group.key);
      rows.push({ key: group.key, parent, level, position: ++position, siblings, group, open });
      if (open) add(group, level + 1);
    }
    for (const note of notes)
      rows.push({ key: `${parent}//${note.id}`, parent, level, position: ++position, siblings, note });
  }
  add(top, 1);
  return rows;
}
