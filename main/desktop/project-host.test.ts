import fs from 'node:fs';
import path from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { expect, onTestFinished, test } from 'vitest';
import { Registry } from '../features/projects/index.ts';
import { Connection } from '../server/connection/index.ts';
import { nodeDriver } from '../storage/index.ts';
import { nativeDriver as driver } from '../storage/native-driver.ts';
import { temporaryFolder, writeFiles } from '../storage/testing/fixtures.ts';
import { ProjectHost } from './project-host.ts';

const PATIENCE = { timeout: 20_000 };
const log = () => {};

async function setUp() {
  const folder = path.join(temporaryFolder(), 'Alder');
  writeFiles(folder, { 'brief.md': 'First', '.git/HEAD': '', 'app/node_modules/a/index.js': '' });
  const home = temporaryFolder();
  const registry = new Registry({ home, driver, isApp: true });
  const heard = [];
  const projectId = registry.add(folder).id;
  const host = new ProjectHost({ registry, projectId, driver, log, send: ({ type }) => heard.push(type) });
  onTestFinished(async () => {
    await host.close();
    registry.close();
  });
  /** Waits for a message, then forgets everything heard so far. */
  const hear = async (type) => {
    await expect.poll(() => heard, PATIENCE).toContain(type);
    await setTimeout(700);
    heard.length = 0;
  };
  await hear('changed');
  return { folder, home, host, heard, hear };
}

test("another connection's write is reported, and reading is not", async () => {
  const { folder, home, host, heard, hear } = await setUp();
  const connection = new Connection({ home, folders: [folder], driver: nodeDriver, log });
  await connection.call('codex', 'memory_write', { kind: 'note', fields: { text: 'A fact' } });
  await connection.close();
  await hear('changed');

  await host.call({ as: 'person', name: 'overview', args: {} });
  await setTimeout(700);
  expect(heard).toEqual([]);
});

test('an edited file is reported, also after the folder is renamed; tool folders are not', async () => {
  const { folder, heard, hear } = await setUp();
  writeFiles(folder, { '.git/HEAD': 'moved', 'app/node_modules/a/index.js': 'changed' });
  await setTimeout(700);
  expect(heard).toEqual([]);
  writeFiles(folder, { 'brief.md': 'Second' });
  await hear('changed');

  fs.renameSync(folder, `${folder} won`);
  await hear('moved');
  writeFiles(`${folder} won`, { 'brief.md': 'Third' });
  await hear('changed');
});

test('a captured document gets a new version once the folder is quiet', async () => {
  const { folder, host } = await setUp();
  const origin = { type: 'assistant', name: 'Codex' };
  await host.call({
    as: 'assistant',
    name: 'document_capture',
    args: { path: 'brief.md' },
    origin,
    requestId: 'r',
  });
  writeFiles(folder, { 'brief.md': 'Second' });
  await expect
    .poll(() => host.call({ as: 'person', name: 'documents_list', args: {} }), PATIENCE)
    .toMatchObject([{ path: 'brief.md', version: 2 }]);
});
