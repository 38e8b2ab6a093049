import path from 'node:path';
import { describe, expect, onTestFinished, test } from 'vitest';
import { drivers, temporaryFolder } from '../../storage/testing/fixtures.ts';
import { Ledger } from './index.ts';

describe.each(drivers)('on $name', ({ driver }) => {
  function threeEntries() {
    const ledger = new Ledger(path.join(temporaryFolder(), 'ledger.sqlite'), { driver });
    onTestFinished(() => ledger.database.close());
    const add = (text: string, to?: string) =>
      ledger.append({
        kind: 'note',
        origin: { type: 'app' },
        payload: { text },
        links: to ? [{ relation: 'links', to }] : [],
      });
    const first = add('one');
    return { ledger, add, entries: [first, add('two', first.id), add('three')] };
  }

  test('ids are in time order, and equal texts have different hashes', () => {
    const { ledger, add, entries } = threeEntries();
    const ids = entries.map((entry) => entry.id);
    expect(ids.toSorted()).toEqual(ids);
    expect(add('one').payloadHash).not.toBe(entries[0].payloadHash);
    expect(ledger.damage()).toEqual([]);
  });

  test.each([
    "UPDATE entries SET kind = 'x'",
    'DELETE FROM entries',
    "UPDATE payloads SET body = '{}'",
    'DELETE FROM links',
  ])('history refuses: %s', (sql) =>
    expect(() => threeEntries().ledger.database.run(sql)).toThrow('history is kept'),
  );

  test.each([
    ['payloads_fixed', `UPDATE payloads SET body = '{"text":"2"}' WHERE seq = 2`],
    ['entries_fixed', `UPDATE entries SET origin = '{"type":"person"}' WHERE seq = 2`],
    ['links_keep', 'DELETE FROM links'],
  ])('the check names an entry that was altered past %s', (trigger, sql) => {
    const { ledger, entries } = threeEntries();
    ledger.database.run(`DROP TRIGGER ${trigger}`);
    ledger.database.run(sql);
    expect(ledger.damage()).toEqual([expect.stringContaining(entries[1].id)]);
  });

  test.each(['a\0b', 'half \ud83d'])('the guard refuses %j', (text) => {
    const { ledger, add } = threeEntries();
    expect(() => add(text)).toThrow('null or broken character');
    expect(ledger.count()).toBe(3);
  });
});
