import { CairnError } from '../../storage/index.ts';
import { Standing, titleOf } from '../records/index.ts';
import { byName, clip, wordList } from '../text/index.ts';
import type { LinkResolver } from './links.ts';
import type { Vault } from './vault.ts';
import { verdictOn } from './verdicts.ts';
import { headOf, isLive, type NoteVersion, readVersion, versionsOf } from './versions.ts';
import type { Backlink, NoteDetail, NoteVersionSummary } from './views.ts';

const MENTIONS_SHOWN = 5;

/** Gives the line of each position, for positions asked in rising order. */
function lineCounter(text: string): (position: number) => number {
  let [line, nextBreak] = [1, text.indexOf('\n')];
  return (position) => {
    for (; nextBreak !== -1 && nextBreak < position; nextBreak = text.indexOf('\n', nextBreak + 1)) line++;
    return line;
  };
}

/** Undefined when this audience has no such note. Only the person sees one that is in the trash. */
export function findNoteDetail(links: LinkResolver, id: string): NoteDetail | undefined {
  const { catalogue } = links;
  const { vault } = catalogue;
  const summary =
    catalogue.get(id) ?? (vault.parts.audience === 'person' ? catalogue.getTrashed(id) : undefined);
  const head = summary && headOf(vault.ledger, id);
  if (!summary || !head) return undefined;
  const { raw, text, parsed } = readVersion(vault, head);
  const verdict = verdictOn(vault.ledger, id);
  const standing = new Standing(vault.ledger);
  const lineOf = lineCounter(text);
  return {
    ...summary,
    // From the same entry as the text, whatever the index has reached.
    version: head.payload.number,
    trashed: !isLive(head),
    text,
    bodyStart: parsed.bodyStart,
    editable: raw !== undefined,
    properties: parsed.properties,
    headings: parsed.headings,
    links: parsed.links.map(({ target, subpath, embed, start }) => ({
      target,
      subpath,
      embed,
      line: lineOf(start),
      resolved: links.resolve(target, summary),
    })),
    verdict: verdict && { ...verdict.payload, at: verdict.recordedAt },
    records: vault.ledger
      .linkedTo<{ record: string }>(id, 'made_from')
      .flatMap(({ payload }) => standing.record(payload.record) ?? [])
      .map((record) => ({ id: record.id, title: titleOf(record), kind: record.kind })),
  };
}

export function noteDetail(links: LinkResolver, id: string): NoteDetail {
  const detail = findNoteDetail(links, id);
  if (!detail) throw new CairnError('not_found', 'There is no such note in this project.');
  return detail;
}

/** The notes that link to a note or a record, each with the lines that do. */
export function backlinks(links: LinkResolver, id: string): Backlink[] {
  const { vault } = links.catalogue;
  return links
    .linkingTo(id)
    .sort((first, second) => byName(first.title, second.title))
    .map((note) => {
      const { text, parsed } = readVersion(vault, headOf(vault.ledger, note.id) as NoteVersion);
      const lineOf = lineCounter(text);
      const lines = new Set(
        parsed.links
          .filter(({ target }) => links.leadsTo(target, note, id))
          .map(({ start }) => lineOf(start)),
      );
      const all = text.split('\n');
      return {
        note,
        mentions: [...lines]
          .slice(0, MENTIONS_SHOWN)
          .map((line) => ({ line, text: clip(all[line - 1]?.trim() ?? '', 240) })),
      };
    });
}

/** Newest first. */
export function noteHistory({ ledger }: Vault, id: string): NoteVersionSummary[] {
  return versionsOf(ledger, id)
    .reverse()
    .map(({ id: versionId, recordedAt, origin, payload: { number, event, path, outside } }) => ({
      id: versionId,
      version: number,
      event,
      path,
      at: recordedAt,
      origin,
      outside: outside ?? false,
    }));
}

/** A note's newest text, after its properties. */
export function bodyOf(vault: Vault, id: string): string {
  const head = headOf(vault.ledger, id);
  if (!head) return '';
  const { text, parsed } = readVersion(vault, head);
  return text.slice(parsed.bodyStart);
}

/** Tells whether a note has a heading or `^block`. As in Obsidian, a heading's case and punctuation do not count. */
export function hasPlace(vault: Vault): (id: string, subpath: string) => boolean {
  const keyOf = (place: string): string => (place.startsWith('^') ? place : wordList(place).join(' '));
  const known = new Map<string, Set<string>>();
  return (id, subpath) => {
    if (!known.has(id)) {
      const { headings, blockIds } = readVersion(vault, headOf(vault.ledger, id) as NoteVersion).parsed;
      known.set(id, new Set([...headings.map(({ text }) => text), ...blockIds].map(keyOf)));
    }
    return subpath.split('#').every((part) => known.get(id)?.has(keyOf(part)));
  };
}
