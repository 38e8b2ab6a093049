import path from 'node:path';
import { type ObjectStore, sha256 } from '../../storage/index.ts';
import type { Ledger } from '../ledger/index.ts';
import type { ProjectFolder, Withholding } from '../privacy/index.ts';
import { Catalogue, type Source, type Version } from './catalogue.ts';
import type { FileCache, FileProbe } from './file-cache.ts';
import { findMoves } from './moves.ts';
import { type Passage, type PassageCheck, QuotableText } from './quotes.ts';
import { readFile } from './read-file.ts';
import type { DocumentSummary, SourceState } from './views.ts';

const QUOTABLES_KEPT = 8;

export interface LibraryParts {
  ledger: Ledger;
  objects: ObjectStore;
  folder: ProjectFolder;
  withholding: Withholding;
  cache: FileCache;
  /** Who the call is for. An assistant is never shown what is withheld. */
  audience: 'person' | 'assistant';
}

/** The project's sources as they stand now, for one call. Each file is rechecked on first use. */
export class Library {
  readonly parts: LibraryParts;
  readonly catalogue: Catalogue;
  readonly #probes = new Map<Source, FileProbe>();
  readonly #quotables = new Map<string, QuotableText>();
  #lookedForMoves = false;

  constructor(parts: LibraryParts) {
    this.parts = parts;
    this.catalogue = new Catalogue(parts.ledger);
  }

  /** The sources that this audience may see. */
  list(): Source[] {
    return this.catalogue.all().filter((source) => this.isVisible(source));
  }

  get(id: string): Source | undefined {
    const source = this.catalogue.get(id);
    return source && this.isVisible(source) ? source : undefined;
  }

  at(file: string): Source | undefined {
    const source = this.catalogue.at({ path: file });
    return source && this.get(source.id);
  }

  isVisible(source: Source): boolean {
    return this.parts.audience === 'person' || !this.isWithheld(source);
  }

  isWithheld(source: Source): boolean {
    // The file may have been moved into a withheld folder since it was last seen.
    if (!this.parts.withholding.isEmpty) this.probe(source);
    return source.path !== undefined && this.parts.withholding.withheldBy(source.path) !== undefined;
  }

  /** What the source holds today: the file on disk, or the newest version of a handed-over text. */
  probe(source: Source): FileProbe {
    const probe = this.#probeInPlace(source);
    if (!this.#mayHaveMoved(source) || this.parts.cache.searchedInVain(source.path ?? '')) return probe;
    this.lookForMoves();
    return this.#probeInPlace(source);
  }

  lookForMoves(): void {
    if (this.#lookedForMoves) return;
    this.#lookedForMoves = true;
    const { folder, cache, withholding } = this.parts;
    const startedAt = performance.now();
    const sources = this.catalogue.all();
    const missing = sources.filter((source) => this.#mayHaveMoved(source));
    if (missing.length === 0) return;
    const tracked = new Set(sources.map((source) => source.path));
    const isWithheld = (place = ''): boolean => withholding.withheldBy(place) !== undefined;
    const search = { folder, cache, isWithheld, isUntracked: (place: string) => !tracked.has(place) };
    for (const [source, to] of findMoves(missing, search)) {
      // A move never brings earlier versions or quotations out of withholding.
      if (isWithheld(source.path) && !isWithheld(to)) continue;
      // Where another file has taken its place, that one carries on as the document, as after any save.
      if (this.#probeInPlace(source).state !== 'missing' && !isWithheld(to)) continue;
      this.catalogue.noteMove(source, to);
      this.forget(source);
    }
    cache.noteSearch(
      missing.flatMap((source) => (this.#probes.has(source) ? (source.path ?? []) : [])),
      startedAt,
    );
  }

  /** For the later steps of a job whose first step has already looked. */
  assumeNoMoves(): void {
    this.#lookedForMoves = true;
  }

  /** Drops what this call has seen of a source, after a capture or a move. */
  forget(source: Source): void {
    this.#probes.delete(source);
  }

  state(source: Source): SourceState {
    const probe = this.probe(source);
    if (probe.state !== 'read') return probe.state;
    if (probe.hash !== source.newest.payload.bytesHash) return 'changed';
    return this.isReviewDue(source) ? 'review_due' : 'current';
  }

  isReviewDue(source: Source): boolean {
    const { reviewAfter } = source.newest.payload;
    return reviewAfter !== undefined && Date.parse(reviewAfter) <= Date.now();
  }

  text(version: Version): string {
    return this.parts.objects.get(version.payload.textHash).toString('utf8');
  }

  /** Today's text, which may not have been captured yet. */
  currentText(source: Source): string {
    const reading = source.path === undefined ? undefined : readFile(this.parts.folder, source.path);
    return reading?.state === 'read' ? reading.text : this.text(source.newest);
  }

  /** Whether a passage still stands in today's text, whose hash is `hash`. */
  checkPassage(source: Source, hash: string, passage: Passage): PassageCheck {
    return this.parts.cache.passageCheck(sha256(hash + JSON.stringify(passage)), () =>
      this.quotable(hash, () => this.currentText(source)).check(passage),
    );
  }

  /** Preparing a long text is slow, and one call often quotes it many times. */
  quotable(key: string, text: () => string): QuotableText {
    const quotable = this.#quotables.get(key) ?? new QuotableText(text());
    if (this.#quotables.size >= QUOTABLES_KEPT) this.#quotables.clear();
    this.#quotables.set(key, quotable);
    return quotable;
  }

  /** A file goes by its name, as its owner knows it. */
  title(source: Source): string {
    return source.path === undefined ? source.newest.payload.title : path.posix.basename(source.path);
  }

  summary(source: Source): DocumentSummary {
    const probe = this.probe(source);
    return {
      id: source.id,
      title: this.title(source),
      path: source.path,
      state: this.state(source),
      problem: probe.state === 'unreadable' ? probe.problem : undefined,
      version: source.newest.payload.number,
      capturedAt: source.newest.recordedAt,
      size: source.newest.payload.size,
      withheld: this.isWithheld(source),
    };
  }

  /** It is gone, or another file has its place and it could have been put somewhere withheld. */
  #mayHaveMoved(source: Source): boolean {
    const { folder, withholding } = this.parts;
    const probe = this.#probeInPlace(source);
    if (probe.state === 'missing') return true;
    const { bytesHash, identity } = source.newest.payload;
    const differs = probe.state !== 'read' || probe.hash !== bytesHash;
    return differs && !withholding.isEmpty && folder.identity(source.path ?? '') !== identity;
  }

  #probeInPlace(source: Source): FileProbe {
    if (source.path === undefined) return { state: 'read', hash: source.newest.payload.bytesHash };
    const probe = this.#probes.get(source) ?? this.parts.cache.probe(this.parts.folder, source.path);
    this.#probes.set(source, probe);
    return probe;
  }
}
