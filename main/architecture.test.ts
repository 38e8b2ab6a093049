import { globSync, readFileSync } from 'node:fs';
import { join, posix } from 'node:path';
import { parseSync, Visitor } from 'vite';
import { describe, expect, test } from 'vitest';

const ROOT = join(import.meta.dirname, '..');

/** Code may import from its own part and from parts with a lower number. Biome forbids cycles. */
const LAYERS: Record<string, number> = { storage: 0, features: 1, server: 2, desktop: 3, cli: 3, mcpb: 3 };

interface Import {
  from: string;
  /** A path from the repository's root, or a package's name. */
  to: string;
  isLocal: boolean;
  typesOnly: boolean;
}

function importsOf(from: string, code: string) {
  const found: Import[] = [];
  const add = (specifier: unknown, typesOnly: boolean) => {
    if (typeof specifier !== 'string') return;
    const isLocal = specifier.startsWith('.');
    found.push({
      from,
      to: isLocal ? posix.join(posix.dirname(from), specifier) : specifier,
      isLocal,
      typesOnly,
    });
  };
  // `import { type A }` still loads the module, so only `import type` counts as types alone.
  new Visitor({
    ImportDeclaration: (node) => add(node.source.value, node.importKind === 'type'),
    ExportNamedDeclaration: (node) => add(node.source?.value, node.exportKind === 'type'),
    ExportAllDeclaration: (node) => add(node.source.value, node.exportKind === 'type'),
    ImportExpression: (node) => add(node.source.type === 'Literal' && node.source.value, false),
    TSImportType: (node) => add(node.source.value, true),
  }).visit(parseSync(from, code).program);
  return found;
}

function partOf(path: string) {
  const [top = '', second = ''] = path.split('/');
  if (top !== 'main') return top;
  return second === 'index.ts' ? 'desktop' : second;
}

const featureOf = (path: string) => /^main\/features\/([^/]+)\//.exec(path)?.[1];
const isTestCode = (path: string) => /\.test\.tsx?$|\/testing\//.test(path);
const isPage = (path: string) => ['renderer', 'preload'].includes(partOf(path));

const RULES: { name: string; isBrokenBy: (edge: Import) => boolean; example: [string, string] }[] = [
  {
    name: 'imports run from desktop, cli and mcpb to server, to features, to storage',
    isBrokenBy: ({ from, to, isLocal }) => {
      if (!isLocal || isPage(from) || to.endsWith('.json') || partOf(from) === partOf(to)) return false;
      return !(Number(LAYERS[partOf(to)]) < Number(LAYERS[partOf(from)]));
    },
    example: ['main/features/a/b.ts', "const jobs = await import('../../server/jobs.ts');"],
  },
  {
    name: 'a feature is used only through its index',
    isBrokenBy: ({ from, to, typesOnly }) =>
      featureOf(to) !== undefined &&
      featureOf(to) !== featureOf(from) &&
      to !== `main/features/${featureOf(to)}/index.ts` &&
      !(isPage(from) && typesOnly),
    example: ['main/features/a/b.ts', "export * from '../ledger/entry.ts';"],
  },
  {
    name: 'the renderer and the preload import only types from the rest of the code',
    isBrokenBy: ({ from, to, isLocal, typesOnly }) =>
      isPage(from) &&
      !typesOnly &&
      (isLocal ? ![partOf(from), 'resources'].includes(partOf(to)) : to.startsWith('node:')),
    example: ['renderer/a.tsx', "import { type Job } from '../main/server/views.ts';"],
  },
  {
    name: 'only the desktop code and the preload import Electron',
    isBrokenBy: ({ from, to }) =>
      /^electron($|\/)/.test(to) && !['desktop', 'preload'].includes(partOf(from)),
    example: ['main/server/a.ts', "import type { App } from 'electron/main';"],
  },
  {
    name: 'only the app and the command line load native code',
    isBrokenBy: ({ from, to, typesOnly }) =>
      ['better-sqlite3', '@parcel/watcher', 'main/storage/native-driver.ts'].includes(to) &&
      !typesOnly &&
      from !== 'main/storage/native-driver.ts' &&
      !['desktop', 'cli'].includes(partOf(from)),
    example: ['mcpb/a.ts', "import { nativeDriver } from '../main/storage/native-driver.ts';"],
  },
  {
    name: 'the product imports no test code',
    isBrokenBy: ({ to, isLocal }) => isLocal && isTestCode(to),
    example: ['main/storage/a.ts', "import './testing/fixtures.ts';"],
  },
];

const imports = globSync('{main,mcpb,preload,renderer}/**/*.{ts,tsx}', { cwd: ROOT })
  .map((path) => path.replaceAll('\\', '/'))
  .filter((path) => !isTestCode(path))
  .flatMap((path) => importsOf(path, readFileSync(join(ROOT, path), 'utf8')));

test('every part of the source is read', () => {
  const parts = new Set(imports.map(({ from }) => partOf(from)));
  expect(parts).toEqual(new Set([...Object.keys(LAYERS), 'preload', 'renderer']));
});

describe.each(RULES)('$name', ({ isBrokenBy, example }) => {
  test('holds', () => {
    expect(imports.filter(isBrokenBy).map(({ from, to }) => `${from} imports ${to}`)).toEqual([]);
  });

  test('would catch a breach', () => {
    expect(importsOf(...example).filter(isBrokenBy)).toHaveLength(1);
  });
});
