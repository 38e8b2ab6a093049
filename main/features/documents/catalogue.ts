import type { Entry, Ledger, Origin, Subject } from '../ledger/index.ts';

/** A file is known by its path, and a text that was handed over by its key. */
export type Place = { path: string } | { key: string };

export interface VersionPayload {
  number: number;
  title: string;
  /** The objects that hold the original bytes and the text made from them. */
  bytesHash: string;
  textHash: string;
  extractor: string;
  size: number;
  identity?: string;
  summary?: string;
  /** Where a handed-over text came from, by the word of whoever handed it over. */
  claimedOrigin?: 'user' | 'tool' | 'document';
  reviewAfter?: string;
}

export type Version = Entry<VersionPayload>;

export interface Source {
  id: string;
  subject: Subject;
  /** Where the file was last found. Absent for a handed-over text. */
  path?: string;
  /** Oldest first. */
  versions: Version[];
  newest: Version;
}

function lookupKey(place: Place): string {
  return 'path' in place ? `file:${place.path}` : `text:${place.key}`;
}

/** The sources in the ledger, with their versions and moves. One instance serves one call. */
export class Catalogue {
  readonly #ledger: Ledger;
  readonly #sources = new Map<string, Source>();
  /** Moves found during a read, which cannot write them itself. */
  readonly #unsavedMoves = new Map<Source, { from?: string; to: string }>();

  constructor(ledger: Ledger) {
    this.#ledger = ledger;
  }

  all(): Source[] {
    return this.#ledger.ofKinds<Place>(['source']).map((entry) => this.#load(entry));
  }

  count(): number {
    return this.#ledger.ofKinds(['source']).length;
  }

  /** By its own id, or by the id of one of its versions or moves. */
  get(id: string): Source | undefined {
    const known = this.#sources.get(id);
    if (known) return known;
    const entry = this.#ledger.get<Place>(
      this.#ledger.target(id, 'version_of') ?? this.#ledger.target(id, 'moves') ?? id,
    );
    return entry?.kind === 'source' ? this.#load(entry) : undefined;
  }

  at(place: Place): Source | undefined {
    const candidates = this.#ledger.lookUp(lookupKey(place)).flatMap((entry) => this.get(entry.id) ?? []);
    if ('key' in place) return candidates[0];
    return [...candidates, ...this.#unsavedMoves.keys()].find((source) => source.path === place.path);
  }

  addVersion(
    place: Place,
    content: Omit<VersionPayload, 'number'>,
    origin: Origin,
    subject?: Subject,
  ): Source {
    const earlier = this.at(place);
    const { id, subject: ownSubject } =
      earlier ??
      this.#ledger.append({ kind: 'source', origin, subject, payload: place, lookup: lookupKey(place) });
    const newest = this.#ledger.append({
      kind: 'source_version',
      origin,
      subject: ownSubject,
      payload: { number: (earlier?.newest.payload.number ?? 0) + 1, ...content },
      links: [{ relation: 'version_of', to: id }],
    });
    const source = earlier ?? {
      id,
      subject: ownSubject,
      path: 'path' in place ? place.path : undefined,
      versions: [],
      newest,
    };
    source.versions.push(newest);
    source.newest = newest;
    this.#sources.set(id, source);
    return source;
  }

  noteMove(source: Source, to: string): void {
    this.#unsavedMoves.set(source, { from: this.#savedPath(source.id), to });
    source.path = to;
  }

  saveMoves(): void {
    if (this.#unsavedMoves.size === 0) return;
    this.#ledger.database.write(() => {
      for (const [source, { from, to }] of this.#unsavedMoves) {
        // Another process may have noticed the same move first.
        if (this.#savedPath(source.id) !== from) continue;
        this.#ledger.append({
          kind: 'source_move',
          origin: { type: 'app' },
          payload: { path: to },
          links: [{ relation: 'moves', to: source.id }],
          lookup: lookupKey({ path: to }),
        });
      }
    });
    this.#unsavedMoves.clear();
  }

  #savedPath(id: string): string | undefined {
    const place = (this.#ledger.linkedTo<Place>(id, 'moves').at(-1) ?? this.#ledger.get<Place>(id))?.payload;
    return place && 'path' in place ? place.path : undefined;
  }

  #load(entry: Entry<Place>): Source {
    let source = this.#sources.get(entry.id);
    if (!source) {
      const versions = this.#ledger.linkedTo<VersionPayload>(entry.id, 'version_of');
      // A source and its first version commit together.
      const newest = versions.at(-1) as Version;
      source = { id: entry.id, subject: entry.subject, path: this.#savedPath(entry.id), versions, newest };
      this.#sources.set(entry.id, source);
    }
    return source;
  }
}
