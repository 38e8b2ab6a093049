import { expect, test } from 'vitest';
import { Exclusions } from './exclusions.ts';

/** Walks down to a file as a scan does, with a `.gitignore` in some folders. */
function reasonFor(path, exclusions, gitignores) {
  let rules = new Exclusions({ exclusions, useGitignore: true }).inside('', gitignores['']);
  const names = path.split('/');
  for (let depth = 1; depth < names.length; depth++) {
    const folder = names.slice(0, depth).join('/');
    rules = rules.inside(folder, gitignores[folder]);
  }
  return rules.reason(path, false);
}

test.each(['out', 'out [1]*', 'out?\\ #!'])(
  'a folder named %s that the person lets back in brings its files',
  (name) => {
    const gitignores = { '': 'out*/\n*.log' };
    expect(reasonFor(`${name}/a/report.pdf`, [], gitignores)).toBe('gitignored');
    expect(reasonFor(`${name}/a/report.pdf`, ['!out*/'], gitignores)).toBeUndefined();
    expect(reasonFor(`${name}/a/run.log`, ['!out*/'], gitignores)).toBe('gitignored');
  },
);

test('a nearer .gitignore lets a folder back in, as in git, but not past the exclusions', () => {
  const gitignores = { '': 'build/', app: '!build/' };
  expect(reasonFor('app/build/index.js', [], gitignores)).toBeUndefined();
  expect(reasonFor('site/build/index.js', [], gitignores)).toBe('gitignored');
  expect(reasonFor('app/build/index.js', ['build/'], gitignores)).toBe('excluded');
});
