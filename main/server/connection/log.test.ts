import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { temporaryFolder } from '../../storage/testing/fixtures.ts';
import { createLog } from './log.ts';

test("a failure is logged with its kind and place, and none of the user's text", () => {
  const home = temporaryFolder();
  const cause = Object.assign(new Error('open /SECRET.md\n    at SECRET place'), { code: 'EACCES' });
  createLog(home, 'test')('A call failed', new TypeError('SECRET', { cause }));
  const logged = fs.readFileSync(path.join(home, 'logs', 'test.log'), 'utf8');
  expect(logged).toMatch(/A call failed\n {2}TypeError\n {4}at .*log\.test\.ts[\s\S]*Error EACCES/);
  expect(logged).not.toContain('SECRET');
});

test('the log stays small', () => {
  const home = temporaryFolder();
  const log = createLog(home, 'test');
  for (let count = 0; count < 50; count++) log('x'.repeat(100_000));
  const logs = path.join(home, 'logs');
  const sizes = fs.readdirSync(logs).map((name) => fs.statSync(path.join(logs, name)).size);
  expect(sizes).toHaveLength(2);
  expect(Math.max(...sizes)).toBeLessThan(1_200_000);
});
