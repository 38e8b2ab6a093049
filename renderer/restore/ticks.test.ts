import { expect, test } from 'vitest';
import { carryOver, rowsOf, setTicked, unseenRows, vaultRows } from './ticks.ts';

const row = (id, path, needs = []) => ({ id, path, needs });
const planOf = (lists) => ({ delete: [], overwrite: [], rename: [], recreate: [], ...lists });

// A folder "a" must go, with its two files, before the file "a" can come back.
const plan = planOf({
  delete: [row(3, 'a', [1, 2]), row(1, 'a/one'), row(2, 'a/two')],
  recreate: [row(4, 'a', [3]), row(5, 'b')],
});
const rows = rowsOf(plan);

test('unticking a row unticks all that depends on it, and nothing else', () => {
  expect(setTicked(rows, new Set(), [plan.delete[1]], false)).toEqual(new Set([1, 3, 4]));
});

test('ticking a row ticks all that it needs, and nothing else', () => {
  expect(setTicked(rows, new Set([1, 2, 3, 4, 5]), [plan.recreate[0]], true)).toEqual(new Set([5]));
});

test('a new plan keeps what was unticked by path, and marks what is new', () => {
  const next = planOf({ delete: [row(1, 'new'), row(7, 'c', [8]), row(8, 'c/two')] });
  const earlier = planOf({ delete: [row(1, 'c/two')] });
  expect(carryOver(earlier, new Set([1]), next)).toEqual(new Set([7, 8]));
  expect(unseenRows(earlier, next)).toEqual(new Set([1, 7]));
});

test("the vault's rows start unticked, in a new plan too, unless the person has ticked them", () => {
  const note = (id, path) => ({ ...row(id, path), inVault: true });
  const earlier = planOf({ delete: [note(1, 'v/a.md'), row(2, 'v', [1]), row(3, 'b')] });
  expect(vaultRows(earlier)).toEqual(new Set([1, 2]));
  expect(carryOver(earlier, new Set(), planOf({ delete: [note(5, 'v/a.md'), note(6, 'v/new.md')] }))).toEqual(
    new Set([6]),
  );
});

test('a folder of 100,000 files is unticked and ticked whole', () => {
  const files = Array.from({ length: 100_000 }, (_, id) => row(id, `a/${id}`));
  const folder = row(
    -1,
    'a',
    files.map(({ id }) => id),
  );
  const unticked = setTicked([folder, ...files], new Set(), files, false);
  expect(unticked.size).toBe(100_001);
  expect(setTicked([folder, ...files], unticked, [folder], true).size).toBe(0);
});
