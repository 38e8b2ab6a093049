import type { RecordKind } from '../../main/features/records/index.ts';
import { read } from '../data/operations.ts';
import { follow, type Passage, type RecordsTab, useNavigation } from '../stores/navigation.ts';
import { showFailure } from '../stores/toasts.ts';

export function tabOf(kind: RecordKind): RecordsTab {
  if (kind === 'decision') return 'decisions';
  return kind === 'lesson' ? 'lessons' : 'other';
}

export function openRecord(id: string): void {
  read('record_get', { id }).then(({ record }) => {
    if (record.kind === 'requirements') follow({ screen: 'requirements', requirements: { id } });
    else follow({ screen: 'decisions', records: { tab: tabOf(record.kind), id } });
  }, showFailure);
}

export function openInInbox(id: string): void {
  read('inbox_list', {}).then((items) => {
    const item = items.find(({ record }) => record.id === id);
    if (item) follow({ screen: 'inbox', inbox: { tab: item.later ? 'later' : 'waiting', id } });
    else openRecord(id);
  }, showFailure);
}

export function documentKey(document: { id: string; path?: string }): string {
  return document.path ?? `/text/${document.id}`;
}

export function openDocument(id: string, passage?: Passage): void {
  read('document_get', { id }).then(({ document }) => {
    const key = documentKey(document);
    const folders = [...key.matchAll(/(?<=.)\//g)].map((slash) => key.slice(0, slash.index));
    const expanded = [...new Set([...useNavigation.getState().place.documents.expanded, ...folders])];
    follow({ screen: 'documents', documents: { key, passage, expanded } });
  }, showFailure);
}
