import fs from 'node:fs';
import path from 'node:path';
import { describe, expect, onTestFinished, test } from 'vitest';
import { Database, explain, type OpenOptions } from './index.ts';
import { drivers, temporaryFolder } from './testing/fixtures.ts';

const FIRST = 'CREATE TABLE notes (text TEXT)';
const SECOND = 'ALTER TABLE notes ADD COLUMN tag TEXT';

describe.each(drivers)('on $name', ({ driver }) => {
  const newFile = () => path.join(temporaryFolder(), 'store.sqlite');
  const open = (file: string, migrations = [FIRST], options: Partial<OpenOptions> = {}) => {
    const database = new Database(
      file,
      { name: 'The store', migrations, durable: true },
      { driver, ...options },
    );
    onTestFinished(() => database.close());
    return database;
  };

  test('a durable store flushes every commit and waits for other writers', () => {
    const database = open(newFile());
    const settings = ['journal_mode', 'synchronous', 'fullfsync', 'busy_timeout', 'foreign_keys'];
    expect(settings.map((name) => database.value(`PRAGMA ${name}`))).toEqual(['wal', 2, 1, 15_000, 1]);
  });

  test('a failed write leaves nothing, nested writes included', () => {
    const database = open(newFile());
    const failing = () =>
      database.write(() => {
        database.write(() => database.run("INSERT INTO notes VALUES ('a')"));
        throw new Error('stop');
      });
    expect(failing).toThrow('stop');
    expect(database.all('SELECT * FROM notes')).toEqual([]);
  });

  test('an upgrade keeps the rows and a backup of the old format', () => {
    const file = newFile();
    open(file).run("INSERT INTO notes VALUES ('kept')");
    expect(open(file, [FIRST, SECOND]).get('SELECT * FROM notes')).toEqual({ text: 'kept', tag: null });
    const backup = fs.readdirSync(path.dirname(file)).find((name) => name.endsWith('.backup')) ?? '';
    expect(open(path.join(path.dirname(file), backup)).get('SELECT * FROM notes')).toEqual({ text: 'kept' });
  });

  test('a failed upgrade leaves the old format', () => {
    const file = newFile();
    open(file).run("INSERT INTO notes VALUES ('kept')");
    expect(() => open(file, [FIRST, `${SECOND}; NOT SQL`])).toThrow();
    expect(open(file).get('SELECT * FROM notes')).toEqual({ text: 'kept' });
  });

  test('a process that may not upgrade can create a store but not change its format', () => {
    const file = newFile();
    open(file, [FIRST], { mayMigrate: () => false });
    expect(() => open(file, [FIRST, SECOND], { mayMigrate: () => false })).toThrow('open the Cairn app');
  });

  test('a newer format is refused on opening, and in a store that is already open', () => {
    const file = newFile();
    const old = open(file);
    open(file, [FIRST, SECOND]);
    const refusal = 'The store was saved by a newer Cairn (format 2; this one reads up to 1)';
    expect(() => old.read(() => 0)).toThrow(refusal);
    expect(() => old.write(() => 0)).toThrow(refusal);
    expect(() => open(file)).toThrow(refusal);
  });

  test('a full store is explained, and keeps what it had', () => {
    const database = open(newFile());
    database.run("INSERT INTO notes VALUES ('kept')");
    database.value('PRAGMA max_page_count = 3');
    let failure: unknown;
    try {
      database.write(() => database.run('INSERT INTO notes VALUES (?)', 'x'.repeat(100_000)));
    } catch (error) {
      failure = error;
    }
    expect(explain(failure).code).toBe('disk_full');
    expect(database.read(() => database.all('SELECT * FROM notes'))).toEqual([{ text: 'kept' }]);
  });

  test("the revision moves with another connection's commit", () => {
    const file = newFile();
    const [watcher, writer] = [open(file), open(file)];
    const before = watcher.revision();
    expect(watcher.revision()).toBe(before);
    writer.run("INSERT INTO notes VALUES ('a')");
    expect(watcher.revision()).not.toBe(before);
  });
});
