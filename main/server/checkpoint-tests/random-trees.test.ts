import fs from 'node:fs';
import path from 'node:path';
import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import type { PlanRow, RestorePlan } from '../../features/checkpoints/index.ts';
import { type CheckpointProject, checkpointProject, rowsOf } from '../testing/checkpoints.ts';
import { type DiskItem, holdings, noise } from '../testing/disk.ts';

type Disk = Map<string, DiskItem>;

const CASES = Number(process.env.CAIRN_TEST_CASES ?? 25);
const SEED = Number(process.env.CAIRN_TEST_SEED ?? 3);
const MEBIBYTE = 1024 * 1024;

const COMMON = ['a', 'A', 'b', 'build', 'x.log'];
const ODD = [
  'é.md',
  'e\u0301.md',
  '日本 😀',
  ' lead',
  'two\nlines',
  '-rf',
  '...',
  '[x]*?',
  'back\\slash',
  '!no',
  '#no',
  '__proto__',
  '.git',
  'node_modules',
  '~$a',
];
/** Each pattern, with what it matches said again in plain code. */
const PATTERNS: Record<string, (name: string, isFolder: boolean) => boolean> = {
  '*.log': (name) => name.endsWith('.log'),
  'build/': (name, isFolder) => name === 'build' && isFolder,
  b: (name) => name === 'b',
  'node_modules/': (name, isFolder) => name === 'node_modules' && isFolder,
  '~$*': (name) => name.startsWith('~$'),
};

const name = fc.oneof({ arbitrary: fc.constantFrom(...COMMON), weight: 3 }, fc.constantFrom(...ODD));
const place = fc.array(name, { minLength: 1, maxLength: 3 });
const patterns = fc.subarray(Object.keys(PATTERNS), { maxLength: 2 });
const size = fc.oneof(
  { arbitrary: fc.constantFrom(0, 1, 40, 5000), weight: 20 },
  fc.constantFrom(MEBIBYTE, MEBIBYTE + 1, 2 * MEBIBYTE + 7),
);
const edit = fc.oneof(
  {
    arbitrary: fc.record({
      make: fc.constant('file'),
      place,
      size,
      seed: fc.nat(2),
      time: fc.integer({ min: -1e11, max: 3e12 }),
    }),
    weight: 6,
  },
  {
    arbitrary: fc.record({ make: fc.constantFrom('rewrite', 'remove', 'respell', 'mode'), pick: fc.nat(99) }),
    weight: 5,
  },
  fc.record({ make: fc.constant('folder'), place }),
  fc.record({
    make: fc.constant('link'),
    place,
    target: fc.constantFrom('a', '..', '../outside', 'nowhere'),
  }),
  fc.record({ make: fc.constant('gitignore'), place, patterns }),
);
const moment = fc.record({
  edits: fc.array(edit, { minLength: 1, maxLength: 16, size: 'max' }),
  exclusions: patterns,
  useGitignore: fc.boolean(),
});
type Moment = typeof moment extends fc.Arbitrary<infer Value> ? Value : never;

const remove = (file: string) => fs.rmSync(file, { recursive: true, force: true });

/** Clears a path, turning whatever is on the way to it into folders. */
function clear(root: string, names: string[]) {
  let file = root;
  for (const each of names) {
    if (!fs.lstatSync(file, { throwIfNoEntry: false })?.isDirectory()) {
      remove(file);
      fs.mkdirSync(file);
    }
    file = path.join(file, each);
  }
  if (fs.lstatSync(file, { throwIfNoEntry: false })?.isSymbolicLink()) fs.unlinkSync(file);
  remove(file);
  return file;
}

function applyEdit(project: CheckpointProject, step: Moment['edits'][number]) {
  if ('pick' in step) {
    const items = [...project.disk()].filter(
      ([at, { type }]) => !at.endsWith('.gitignore') && (type !== 'link' || step.make === 'remove'),
    );
    if (items.length === 0) return;
    const [at, { type }] = items[step.pick % items.length];
    const [file, twin] = [
      project.at(at),
      project.at(path.join(path.dirname(at), path.basename(at).toUpperCase())),
    ];
    if (step.make === 'remove') clear(project.folder, at.split('/'));
    else if (step.make === 'respell')
      fs.lstatSync(twin, { throwIfNoEntry: false }) ?? fs.renameSync(file, twin);
    else if (step.make === 'mode') fs.chmodSync(file, [0o700, 0o750, 0o775][step.pick % 3]);
    else if (type === 'file') fs.writeFileSync(file, noise(fs.statSync(file).size, step.pick));
    return;
  }
  const names = step.make === 'gitignore' ? [...step.place.slice(1), '.gitignore'] : step.place;
  const file = clear(project.folder, names);
  if (step.make === 'folder') fs.mkdirSync(file);
  else if (step.make === 'link') fs.symlinkSync(step.target, file);
  else if (step.make === 'gitignore') fs.writeFileSync(file, step.patterns.join('\n'));
  else {
    fs.writeFileSync(file, noise(step.size, step.seed));
    fs.utimesSync(file, new Date(), new Date(step.time));
  }
}

const upFrom = (at: string): string[] => (at === '.' ? [] : [at, ...upFrom(path.posix.dirname(at))]);
const isBelow = (at: string, outer: string) => `${at}/`.startsWith(`${outer}/`);

/** Brings the folder to a moment, and gives the disk and the exclusions as they then stand. */
async function arrive(project: CheckpointProject, { edits, exclusions, useGitignore }: Moment) {
  for (const step of edits) applyEdit(project, step);
  await project.person('checkpoint_settings_change', { exclusions, useGitignore });
  const disk = project.disk();
  const ignores = [...disk.keys()].filter((at) => useGitignore && at.endsWith('.gitignore'));
  const rules = new Map(
    ignores.map((at) => [path.posix.dirname(at), project.read(at).split('\n').filter(Boolean)]),
  );
  const excludes = (at: string, isFolder: boolean) =>
    upFrom(at).some((part) => {
      const inForce = [
        ...exclusions,
        ...[...upFrom(part).slice(1), '.'].flatMap((folder) => rules.get(folder) ?? []),
      ];
      const last = path.posix.basename(part);
      return (
        last.toLowerCase() === '.git' ||
        inForce.some((pattern) => PATTERNS[pattern](last, part !== at || isFolder))
      );
    });
  const skips = (at: string) =>
    upFrom(at).some((part) => disk.has(part) && excludes(part, disk.get(part)?.type === 'folder'));
  return { disk, excludes, skips };
}

/** The disk changed exactly as these rows say, and everything else was not so much as rewritten. */
function expectExactly(rows: PlanRow[], before: Disk, after: Disk, source: Disk) {
  const expected = holdings(before);
  for (const { path: at, from = at, now } of rows) {
    if (now) expect(before.get(from)?.type).toBe(now.type);
    if (now) expected.delete(from);
  }
  for (const { path: at, restored } of rows) {
    if (!restored) continue;
    expect(expected.has(at)).toBe(false);
    expected.set(at, source.get(at)?.holds ?? 'something that the checkpoint never held');
    expect(after.get(at)?.holds).not.toBe(before.get(at)?.holds);
    if (restored.type !== 'folder')
      expect(after.get(at)?.modified).toBeCloseTo(source.get(at)?.modified ?? 0, 1);
  }
  expect(holdings(after)).toEqual(expected);
  const named = new Set(rows.flatMap((row) => [row.path, row.from]));
  for (const [at, item] of before) if (!named.has(at)) expect(after.get(at)?.stamp, at).toBe(item.stamp);
}

function untick(plan: RestorePlan, picks: number[]) {
  const rows = rowsOf(plan);
  const skip = new Set(rows.length > 0 ? picks.map((pick) => rows[pick % rows.length].id) : []);
  for (const id of skip) for (const row of rows) if (row.needs.includes(id)) skip.add(row.id);
  return [...skip];
}

async function restoreAndUndo(
  first: Moment,
  second: Moment,
  scopePicks: number[],
  untickPicks: number[],
  restarts: boolean,
) {
  const project = checkpointProject();
  const then = await arrive(project, first);
  const checkpointId = await project.checkpoint();
  const now = await arrive(project, second);
  if (restarts) await project.restart();
  const known = [...new Set([...then.disk.keys(), ...now.disk.keys()])];
  const paths = known.length > 0 ? scopePicks.map((pick) => known[pick % known.length]) : [];
  const inScope = (at: string) => paths.length === 0 || paths.some((outer) => isBelow(at, outer));

  const { id, plan, state } = await project.restore({ checkpointId, paths }, (shown) =>
    untick(shown, untickPicks),
  );
  const after = project.disk();
  const skip = untick(plan, untickPicks);
  expect(state).toBe('done');
  expectExactly(
    rowsOf(plan).filter((row) => !skip.includes(row.id)),
    now.disk,
    after,
    then.disk,
  );

  for (const { path: at, from = at, now: found, restored } of rowsOf(plan)) {
    if (found) expect(now.skips(from) || then.skips(from), `${from} was not protected`).toBe(false);
    if (found && !restored)
      expect(then.excludes(at, found.type === 'folder'), `${at} was excluded then`).toBe(false);
    expect(inScope(at) || paths.some((inner) => isBelow(inner, at)), `${at} is out of scope`).toBe(true);
  }
  // Whatever still differs from the checkpoint must be on the list of what was left alone, or hold something that is.
  for (const at of skip.length === 0 ? known.filter(inScope) : []) {
    if (after.get(at)?.holds === then.disk.get(at)?.holds) continue;
    const excuse = plan.unprotected.find(
      (item) => isBelow(at, item.path) || (after.get(at)?.type === 'folder' && isBelow(item.path, at)),
    );
    expect(excuse, `${at} was not restored`).toBeDefined();
  }
  for (const { path: at, reason, type } of plan.unprotected) {
    const isTwin = [...then.disk.keys()].some(
      (other) => other.normalize().toLowerCase() === at.normalize().toLowerCase() && then.skips(other),
    );
    if (reason !== 'blocked')
      expect(now.skips(at) || then.excludes(at, type === 'folder') || then.skips(at) || isTwin, at).toBe(
        true,
      );
  }

  if (restarts) await project.restart();
  expect(rowsOf(await project.plan({ finish: id }))).toEqual([]);
  const undo = await project.restore({ undo: id });
  expect([undo.state, undo.plan.editedSince]).toEqual(['done', []]);
  expectExactly(rowsOf(undo.plan), after, project.disk(), now.disk);
  expect(project.holdings()).toEqual(holdings(now.disk));
  await project.expectSound();
}

const picks = fc.array(fc.nat(99), { minLength: 1, maxLength: 3 });
const none = fc.constant<number[]>([]);

test.each([
  ['everything', none, none],
  ['some paths', picks, none],
  ['some rows', none, picks],
  ['some rows of some paths', picks, picks],
])(
  'restoring %s does exactly what the plan shows, and Undo takes it back',
  async (title, scope, unticked) => {
    await fc.assert(fc.asyncProperty(moment, moment, scope, unticked, fc.boolean(), restoreAndUndo), {
      seed: SEED + title.length,
      numRuns: CASES,
    });
  },
  CASES * 3000,
);
