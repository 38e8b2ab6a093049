import fs from 'node:fs';
import {
  Database,
  explain,
  type ObjectStore,
  type SqliteDriver,
  type StoreFormat,
  systemCode,
} from '../../storage/index.ts';
import type { VersionPayload } from '../documents/index.ts';
import type { Entry, Ledger } from '../ledger/index.ts';
import { isRecordKind, type RecordEntry, textOf, titleOf } from '../records/index.ts';
import { wordList } from '../text/index.ts';
import { type Span, splitPassages } from './passages.ts';

const INDEX_FORMAT: StoreFormat = {
  name: "This project's search index",
  durable: false,
  migrations: [
    `CREATE TABLE progress (seq INTEGER NOT NULL, entry_id TEXT NOT NULL) STRICT;
     CREATE TABLE passages (
       id INTEGER PRIMARY KEY,
       owner_id TEXT NOT NULL,
       entry_id TEXT NOT NULL,
       kind TEXT NOT NULL,
       start INTEGER NOT NULL,
       end INTEGER NOT NULL
     ) STRICT;
     CREATE INDEX passages_by_owner ON passages (owner_id);
     CREATE VIRTUAL TABLE terms USING fts5 (
       title, body, content = '', contentless_delete = 1, tokenize = 'porter unicode61 remove_diacritics 2'
     );`,
  ],
};

const ENTRIES_PER_STEP = 100;
const IN_MEMORY = ':memory:';

export interface Match extends Span {
  /** The record or source that the passage belongs to, which the visibility check needs. */
  ownerId: string;
  /** The record again, or the source's version. */
  entryId: string;
  kind: string;
}

/** Full-text search over a ledger. It holds nothing of its own, and rebuilds itself when lost or damaged. */
export class SearchIndex {
  #file: string;
  #discardedOnce = false;
  readonly #parts: { driver: SqliteDriver; ledger: Ledger; objects: ObjectStore };
  #database: Database | undefined;

  constructor(file: string, parts: { driver: SqliteDriver; ledger: Ledger; objects: ObjectStore }) {
    this.#file = file;
    this.#parts = parts;
  }

  /** Takes in some of what the ledger has gained, and says whether more is left. Call it outside any transaction. */
  advance(): boolean {
    return this.#use((database) => {
      if (this.#unindexed(database)?.length === 0) return false;
      return database.write(() => {
        let entries = this.#unindexed(database);
        if (!entries) {
          database.run('DELETE FROM passages');
          database.run("INSERT INTO terms (terms) VALUES ('delete-all')");
          entries = this.#parts.ledger.after(0, ENTRIES_PER_STEP);
        }
        for (const entry of entries) this.#add(database, entry);
        const last = entries.at(-1);
        if (last)
          database.run(
            'INSERT OR REPLACE INTO progress (rowid, seq, entry_id) VALUES (1, ?, ?)',
            last.seq,
            last.id,
          );
        return entries.length === ENTRIES_PER_STEP;
      });
    });
  }

  /** Passages with any of the terms, best first. Terms are bound as quoted text, never as query syntax. */
  *matches(terms: readonly string[], stillTyping: boolean): Generator<Match> {
    if (terms.length === 0) return;
    const query = terms.map((term) => `"${term}"`);
    if (stillTyping) query.push(`${query.at(-1)}*`);
    for (let offset = 0, count = 200; ; offset += count, count *= 8) {
      const rows = this.#use((database) =>
        database.all<Match>(
          `SELECT owner_id AS ownerId, entry_id AS entryId, kind, start, end
           FROM (SELECT rowid, bm25(terms, 2, 1) AS score FROM terms WHERE terms MATCH ? ORDER BY score, rowid DESC LIMIT ? OFFSET ?) AS found
           JOIN passages ON passages.id = found.rowid ORDER BY score, id DESC`,
          query.join(' OR '),
          count,
          offset,
        ),
      );
      yield* rows;
      if (rows.length < count) return;
    }
  }

  close(): void {
    this.#database?.close();
    this.#database = undefined;
  }

  /** Undefined when the index was made from some other ledger, such as one since restored from a backup. */
  #unindexed(database: Database): Entry[] | undefined {
    const progress = database.get<{ seq: number; entry_id: string }>('SELECT seq, entry_id FROM progress');
    if (progress && this.#parts.ledger.get(progress.entry_id)?.seq !== progress.seq) return undefined;
    return this.#parts.ledger.after(progress?.seq ?? 0, ENTRIES_PER_STEP);
  }

  #add(database: Database, entry: Entry): void {
    const insert = (ownerId: string, kind: string, title: string, text: string, spans: Span[]): void => {
      for (const { start, end } of spans) {
        database.run(
          'INSERT INTO passages VALUES (NULL, ?, ?, ?, ?, ?)',
          ownerId,
          entry.id,
          kind,
          start,
          end,
        );
        database.run(
          'INSERT INTO terms (rowid, title, body) VALUES (last_insert_rowid(), ?, ?)',
          wordList(title).join(' '),
          wordList(text.slice(start, end)).join(' '),
        );
      }
    };
    if (isRecordKind(entry.kind)) {
      const text = textOf(entry as RecordEntry);
      insert(entry.id, entry.kind, titleOf(entry as RecordEntry), text, [{ start: 0, end: text.length }]);
    } else if (entry.kind === 'source_version') {
      const { title, summary, textHash } = entry.payload as VersionPayload;
      const sourceId = this.#parts.ledger.target(entry.id, 'version_of') ?? '';
      // One damaged copy must not stop every search; `cairn check` names it.
      const text = this.#parts.objects.find(textHash)?.toString('utf8') ?? '';
      database.run('DELETE FROM terms WHERE rowid IN (SELECT id FROM passages WHERE owner_id = ?)', sourceId);
      database.run('DELETE FROM passages WHERE owner_id = ?', sourceId);
      insert(sourceId, 'document', `${title} ${summary ?? ''}`, text, splitPassages(text));
    }
  }

  #use<Result>(work: (database: Database) => Result): Result {
    try {
      this.#database ??= new Database(this.#file, INDEX_FORMAT, this.#parts);
      return work(this.#database);
    } catch (error) {
      const { code } = explain(error);
      if (this.#file === IN_MEMORY || code === 'internal' || systemCode(error) === 'SQLITE_BUSY') throw error;
      this.close();
      if (code === 'damaged' && !this.#discardedOnce) {
        this.#discardedOnce = true;
        for (const suffix of ['', '-wal', '-shm']) fs.rmSync(this.#file + suffix, { force: true });
      } else {
        // On a full disk, or beside a newer Cairn's index, reading must still work.
        this.#file = IN_MEMORY;
      }
      while (this.advance());
      return this.#use(work);
    }
  }
}
