import { spawnSync } from 'node:child_process';
import { mkdirSync, renameSync } from 'node:fs';
import { join } from 'node:path';
import { DatabaseSync } from 'node:sqlite';
import {
  App,
  Assistant,
  bundleLaunch,
  CLI,
  expect,
  expectOneSentence,
  expectSoundStore,
  idsIn,
  listAll,
  test,
} from './support/index.ts';
import { SmallDisk } from './support/small-disk.ts';

const note = (text: unknown) => ({ kind: 'note', fields: { text } });

for (const appIsRunning of [false, true]) {
  test.describe(appIsRunning ? 'with the app' : 'with no app', () => {
    test.beforeEach(async ({ sandbox }) => {
      if (appIsRunning) await App.launch(sandbox);
    });

    test('a folder that cannot be a project is refused, and none is made', async ({ sandbox }) => {
      const file = join(sandbox.folder('Plans', { 'plan.md': '# Plan' }), 'plan.md');
      const launch = await bundleLaunch(sandbox, ['PLACEHOLDER']);
      const cases: [folders: string[], saying: RegExp][] = [
        [[], /No project folder is set/],
        [[''], /No project folder is set/],
        // biome-ignore lint/suspicious/noTemplateCurlyInString: Claude Desktop passes this for an empty setting.
        [['${user_config.folders}'], /No project folder is set/],
        [[join(sandbox.home, 'Gone')], /Gone" cannot be found/],
        [[file], /is a file/],
        [[sandbox.home], /whole home folder/],
        [['~'], /whole home folder/],
      ];
      for (const [folders, saying] of cases) {
        const args = launch.args.flatMap((arg) => (arg === 'PLACEHOLDER' ? folders : arg));
        const assistant = await Assistant.start(sandbox, { ...launch, args });
        expect((await assistant.client.listTools()).tools).not.toHaveLength(0);
        expectOneSentence(await assistant.refusal('memory_write', note('Kept nowhere')), saying);
        await assistant.close();
      }
      expect(sandbox.ledgers()).toEqual([]);
    });

    test('a folder that goes missing keeps its memory for when it is back', async ({ sandbox }) => {
      const folder = sandbox.folder('Plans', { 'plan.md': '# Plan' });
      const id = await (await Assistant.connect(sandbox, [folder])).note('The survey is booked');
      const away = join(sandbox.root, 'unplugged', 'drive', 'with', 'Plans');
      mkdirSync(join(away, '..'), { recursive: true });

      renameSync(folder, away);
      const assistant = await Assistant.connect(sandbox, [folder]);
      expectOneSentence(await assistant.refusal('memory_context'), /cannot be found/);
      renameSync(away, folder);
      expect(await assistant.call('memory_get', { ids: [id] })).toContain('The survey is booked');
    });

    test('bad arguments are refused by name, and the conversation goes on', async ({ sandbox }) => {
      const folder = sandbox.folder('Plans');
      const assistant = await Assistant.connect(sandbox, [folder]);
      const before = await assistant.note('Written before');
      const cases: [tool: string, args: Record<string, unknown>, saying: RegExp][] = [
        ['memory_write', note({ nested: true }), /text/],
        ['memory_write', note('x'.repeat(4001)), /text.*4,?000/],
        ['memory_write', note('x'.repeat(9 * 1024 * 1024)), /larger than/],
        ['memory_write', { kind: 'note', fields: { text: 'Fine', colour: 'red' } }, /colour/],
        ['memory_write', { kind: 'note', fields: 7 }, /fields/],
        ['memory_write', { kind: 'poem', fields: {} }, /kind/],
        ['memory_search', { query: 'before', limit: 'many' }, /limit/],
        ['memory_search', {}, /query/],
        ['memory_get', { ids: { first: before } }, /ids/],
        ['document_capture', { path: ['a', 'b'] }, /path/],
        ['document_capture', { path: 'no-such.md' }, /not a file or folder/],
        ['no_such_tool', {}, /no such tool/],
      ];
      for (const [tool, args, saying] of cases)
        expectOneSentence(await assistant.refusal(tool, args), saying);

      const after = await assistant.note('Written after');
      expect(idsIn(await listAll(assistant, 'notes')).sort()).toEqual([before, after].sort());
      expectSoundStore(sandbox, folder);
    });

    test('a store from a newer Cairn is refused, and left as it was', async ({ sandbox }) => {
      const folder = sandbox.folder('Plans');
      const open = await Assistant.connect(sandbox, [folder]);
      const id = await open.note('Written before the upgrade');

      for (const file of [sandbox.onlyLedger(), join(sandbox.cairnHome, 'registry.sqlite')]) {
        const store = new DatabaseSync(file, { timeout: 10_000 });
        const format = store.prepare('PRAGMA user_version').get()?.user_version;
        store.exec('PRAGMA user_version = 999');
        for (const assistant of [open, await Assistant.connect(sandbox, [folder])]) {
          expectOneSentence(await assistant.refusal('memory_write', note('Too old')), /newer Cairn.*999/);
          expectOneSentence(await assistant.refusal('memory_context'), /newer Cairn.*999/);
        }
        expect(store.prepare('PRAGMA user_version').get()?.user_version).toBe(999);
        store.exec(`PRAGMA user_version = ${format}`);
        store.close();
      }

      expect(idsIn(await listAll(open, 'notes'))).toEqual([id]);
      expectSoundStore(sandbox, folder);
    });
  });
}

test.describe('on a full disk', () => {
  test.skip(!SmallDisk.isPossible(), 'This system does not allow mounting a small private disk.');

  test('writes are refused, reads go on, and nothing is lost', async ({ sandbox }) => {
    const folder = sandbox.folder('Plans', { 'plan.md': '# Plan\n\nSurvey the roof.' });
    const disk = await SmallDisk.mount(sandbox);
    const launch = disk.holding(await bundleLaunch(sandbox, [folder]));
    const assistant = await Assistant.start(sandbox, launch);
    const before = await assistant.note('The survey is booked');

    disk.fill();
    expectOneSentence(await assistant.refusal('memory_write', note('No room for this')), /disk is full/);
    expectOneSentence(await assistant.refusal('document_capture', { path: 'plan.md' }), /disk is full/);
    expect(await assistant.call('memory_get', { ids: [before] })).toContain('The survey is booked');

    disk.free();
    const after = await assistant.note('There is room again');
    await assistant.call('document_capture', { path: 'plan.md' });
    expect(await assistant.call('memory_search', { query: 'roof' })).toContain('plan.md');
    await assistant.close();

    const later = await Assistant.start(sandbox, launch);
    expect(idsIn(await listAll(later, 'notes')).sort()).toEqual([before, after].sort());
    const check = disk.holding({
      command: process.execPath,
      args: [CLI, 'check', '--project', folder],
      env: sandbox.env,
    });
    expect(
      spawnSync(check.command, check.args, { env: { ...check.env, PATH: process.env.PATH } }).status,
    ).toBe(0);
  });

  test('the briefing is still given', async ({ sandbox }) => {
    const disk = await SmallDisk.mount(sandbox);
    const launch = disk.holding(await bundleLaunch(sandbox, [sandbox.folder('Plans')]));
    const assistant = await Assistant.start(sandbox, launch);
    await assistant.note('The survey is booked');

    disk.fill();
    expect(await assistant.call('memory_context')).toContain('The survey is booked');
  });

  test('a first start is refused, and works once there is room', async ({ sandbox }) => {
    const disk = await SmallDisk.mount(sandbox);
    disk.fill();
    const assistant = await Assistant.start(
      sandbox,
      disk.holding(await bundleLaunch(sandbox, [sandbox.folder('Plans')])),
    );
    expectOneSentence(await assistant.refusal('memory_write', note('No room for this')), /disk is full/);

    disk.free();
    const id = await assistant.note('There is room again');
    expect(idsIn(await listAll(assistant, 'notes'))).toEqual([id]);
  });
});
