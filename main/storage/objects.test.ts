import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { ObjectStore } from './index.ts';
import { temporaryFolder } from './testing/fixtures.ts';

const CONTENT = Buffer.from('The fee is £24,000. '.repeat(200));

test.each([
  ['emptied', () => Buffer.alloc(0)],
  ['cut short', (bytes: Buffer) => bytes.subarray(0, 20)],
  ['changed by one bit', (bytes: Buffer) => bytes.map((byte, at) => (at === 15 ? byte ^ 1 : byte))],
  ['overwritten', () => Buffer.from('not compressed at all')],
])('a copy that was %s is noticed, and mended by storing it again', (_name, damage) => {
  const folder = temporaryFolder();
  const objects = new ObjectStore(folder);
  const hash = objects.put(CONTENT);
  const file = path.join(folder, hash.slice(0, 2), hash.slice(2));
  expect(fs.statSync(file).size).toBeLessThan(CONTENT.length / 10);

  fs.writeFileSync(file, damage(fs.readFileSync(file)));
  expect(() => objects.get(hash)).toThrow('damaged or missing');
  expect(objects.get(objects.put(CONTENT))).toEqual(CONTENT);
});
