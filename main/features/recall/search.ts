import type { Source } from '../documents/index.ts';
import type { Subject } from '../ledger/index.ts';
import { type RecordEntry, type RecordReader, textOf, titleOf } from '../records/index.ts';
import { lineAt } from '../text/index.ts';
import { excerpt } from './passages.ts';
import { queryTerms } from './query.ts';
import type { Match, SearchIndex } from './search-index.ts';
import type { SearchHit } from './views.ts';

export interface SearchFilter {
  kinds?: readonly SearchHit['kind'][];
  subject?: Subject;
  /** Without it, what was rejected is left out. */
  status?: SearchHit['status'] | 'flagged' | 'any';
}

/** General records and documents belong to every subject. */
export function fitsSubject(item: { subject: Subject }, subject: Subject | undefined): boolean {
  return subject === undefined || item.subject === subject || item.subject === 'general';
}

/** The window searches on every key, so its last word may be unfinished. */
function searchesAsYouType({ library }: RecordReader): boolean {
  return library.parts.audience === 'person';
}

/** `flagged` and `any` stand beside the statuses. Each test is run only if it is needed. */
export function hasStatus(
  wanted: string | undefined,
  status: () => string,
  isFlagged: () => boolean,
): boolean {
  if (wanted === undefined || wanted === 'any') return true;
  return wanted === 'flagged' ? isFlagged() : status() === wanted;
}

/** The records of these kinds that match, best first. A replaced one comes after its replacement. */
export function matchingRecords(
  reader: RecordReader,
  index: SearchIndex,
  query: string,
  kinds: readonly string[],
): RecordEntry[] {
  const found = new Map<string, RecordEntry>();
  for (const match of index.matches(queryTerms(query), searchesAsYouType(reader))) {
    const record = kinds.includes(match.kind) && reader.standing.record(match.ownerId);
    if (record) for (const each of [reader.standing.latest(record), record]) found.set(each.id, each);
  }
  return [...found.values()];
}

function recordHit(reader: RecordReader, record: RecordEntry, terms: string[]): SearchHit {
  return {
    id: record.id,
    kind: record.kind,
    title: titleOf(record),
    status: reader.standing.status(record),
    flagged: reader.flags.raised(record).length > 0,
    passage: excerpt(textOf(record), terms).text,
  };
}

function documentHit({ library }: RecordReader, source: Source, match: Match, terms: string[]): SearchHit {
  const version = source.versions.find(({ id }) => id === match.entryId) ?? source.newest;
  const text = library.parts.objects.find(version.payload.textHash)?.toString('utf8') ?? '';
  const passage = excerpt(text.slice(match.start, match.end), terms);
  const status = library.state(source);
  return {
    id: source.id,
    kind: 'document',
    title: library.title(source),
    path: source.path,
    line: lineAt(text, match.start + passage.offset),
    status,
    flagged: status !== 'current',
    passage: passage.text,
  };
}

function hitsFor(
  reader: RecordReader,
  match: Match,
  terms: string[],
  { subject, status }: SearchFilter,
): SearchHit[] {
  const { library, standing, flags } = reader;
  if (match.kind === 'document') {
    const source = library.get(match.ownerId);
    if (!source || !fitsSubject(source, subject) || !standing.hadHappened(source.newest)) return [];
    const fits = hasStatus(
      status,
      () => library.state(source),
      () => library.state(source) !== 'current',
    );
    return fits ? [documentHit(reader, source, match, terms)] : [];
  }
  const record = standing.record(match.ownerId);
  if (!record || !fitsSubject(record, subject)) return [];
  return [standing.latest(record), record]
    .filter((each) => status !== undefined || standing.status(each) !== 'rejected')
    .filter((each) =>
      hasStatus(
        status,
        () => standing.status(each),
        () => flags.raised(each).length > 0,
      ),
    )
    .map((each) => recordHit(reader, each, terms));
}

/** The best hit of each record and document that this audience may see. What is withheld takes no rank. */
export function search(
  reader: RecordReader,
  index: SearchIndex,
  query: string,
  filter: SearchFilter & { limit: number },
): SearchHit[] {
  const terms = queryTerms(query);
  const hits = new Map<string, SearchHit>();
  const considered = new Set<string>();
  for (const match of index.matches(terms, searchesAsYouType(reader))) {
    if (hits.size >= filter.limit) break;
    if (considered.has(match.ownerId) || filter.kinds?.every((kind) => kind !== match.kind)) continue;
    considered.add(match.ownerId);
    for (const hit of hitsFor(reader, match, terms, filter)) {
      if (!hits.has(hit.id)) hits.set(hit.id, hit);
    }
  }
  return [...hits.values()].slice(0, filter.limit);
}
