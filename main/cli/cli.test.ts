import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { temporaryFolder, writeFiles } from '../storage/testing/fixtures.ts';

function setUp() {
  const home = temporaryFolder();
  const folder = path.join(home, 'Alder');
  writeFiles(home, { 'Alder/notes/fees.md': 'Fees are fixed \u001b[2J for the year.', 'outside.md': '' });
  const env = { HOME: home, USERPROFILE: home, CAIRN_HOME: path.join(home, 'data') };
  const cairn = (args, { cwd = folder, input = '', nodeOptions = [] } = {}) =>
    spawnSync(process.execPath, [...nodeOptions, path.join(import.meta.dirname, 'index.ts'), ...args], {
      cwd,
      env,
      input,
      encoding: 'utf8',
    });
  const json = (args, options = {}) => {
    const { status, stdout } = cairn([...args, '--json'], options);
    return { status, ...JSON.parse(stdout) };
  };
  return { home, folder, cairn, json, stores: () => fs.readdirSync(path.join(env.CAIRN_HOME, 'projects')) };
}

test('capture, search and check work from anywhere in the project, or outside it with --project', () => {
  const { home, folder, cairn, json, stores } = setUp();
  expect(json(['capture', 'notes', '--project', 'Alder'], { cwd: home })).toMatchObject({
    status: 0,
    project: { name: 'Alder', folder },
    captured: [{ path: 'notes/fees.md' }],
  });
  const cwd = path.join(folder, 'notes');
  expect(json(['capture', 'fees.md'], { cwd })).toMatchObject({ unchanged: [{ path: 'notes/fees.md' }] });
  expect(json(['search', 'fixed', 'fees', '--limit', '3'], { cwd })).toMatchObject({
    hits: [{ path: 'notes/fees.md' }],
  });
  const { stdout } = cairn(['search', 'fees']);
  expect(stdout).toContain('Fees are fixed');
  expect(stdout).not.toContain('\u001b');
  expect(json(['check'])).toMatchObject({ status: 0, ok: true, problems: [] });
  expect(stores()).toHaveLength(1);
});

test('a failure is one sentence and a failing status, and registers nothing', () => {
  const { cairn, json, stores } = setUp();
  for (const [args, message] of [
    [['search', 'fees'], /not a Cairn project yet/],
    [['capture', 'typo.md'], /no file or folder/],
    [['capture', '../outside.md'], /outside the project/],
    [['capture', '.', '--project', '~'], /whole home folder/],
    [['check', '--project', 'a', '--project', 'b'], /Only "serve"/],
    [['capture'], /missing required argument/],
    [['approve'], /unknown command/],
  ]) {
    expect(json(args)).toMatchObject({ status: 1, error: { message: expect.stringMatching(message) } });
  }
  expect(cairn(['check'])).toMatchObject({
    status: 1,
    stdout: '',
    stderr: expect.stringMatching(/^.+\.\n$/),
  });
  expect(stores()).toEqual([]);
});

test('an old Node is told so', () => {
  const pretend = "data:text/javascript,Object.defineProperty(process.versions,'node',{value:'20.1.0'})";
  expect(setUp().cairn(['check'], { nodeOptions: ['--import', pretend] })).toMatchObject({
    status: 1,
    stderr: 'Cairn needs Node.js 24 or later, and this is 20.1.0; install it from nodejs.org.\n',
  });
});

test('serve reaches the current folder, prints only protocol, and exits when its input closes', () => {
  const call = { jsonrpc: '2.0', id: 1, method: 'tools/call', params: { name: 'memory_context' } };
  const { status, stdout } = setUp().cairn(['serve'], { input: `${JSON.stringify(call)}\n` });
  expect(status).toBe(0);
  expect(JSON.parse(stdout).result.content[0].text).toMatch(/^Project: Alder/);
});
