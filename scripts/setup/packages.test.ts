import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { unsatisfiedPackages } from './packages.js';

const LOCKED = {
  '': { version: '0.1.0' },
  'node_modules/a': { version: '1.0.0' },
  'node_modules/a/node_modules/b': { version: '2.0.0' },
  'node_modules/for-another-system': { version: '3.0.0', optional: true },
};

function cloneWith(installed: Record<string, string>) {
  const root = mkdtempSync(join(tmpdir(), 'cairn-'));
  onTestFinished(() => rmSync(root, { recursive: true }));
  writeFileSync(join(root, 'package-lock.json'), JSON.stringify({ packages: LOCKED }));
  for (const [path, version] of Object.entries(installed)) {
    mkdirSync(join(root, path), { recursive: true });
    writeFileSync(join(root, path, 'package.json'), JSON.stringify({ version }));
  }
  return root;
}

test('a fresh clone lacks every package but the optional ones', () => {
  expect(unsatisfiedPackages(cloneWith({}))).toEqual(['node_modules/a', 'node_modules/a/node_modules/b']);
});

test('a complete install is left alone', () => {
  const root = cloneWith({ 'node_modules/a': '1.0.0', 'node_modules/a/node_modules/b': '2.0.0' });
  expect(unsatisfiedPackages(root)).toEqual([]);
});

test('a package at another version is found, however deep', () => {
  const root = cloneWith({ 'node_modules/a': '1.0.0', 'node_modules/a/node_modules/b': '2.0.1' });
  expect(unsatisfiedPackages(root)).toEqual(['node_modules/a/node_modules/b']);
});
