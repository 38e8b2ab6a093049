import { execFile } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { promisify } from 'node:util';
import { afterEach, describe, expect, onTestFinished, test, vi } from 'vitest';
import { nodeDriver } from '../../storage/index.ts';
import { drivers, temporaryFolder, writeFiles } from '../../storage/testing/fixtures.ts';
import { cairnHome, Registry } from './index.ts';

afterEach(() => vi.unstubAllEnvs());

function setUp(driver = nodeDriver) {
  const root = temporaryFolder();
  const userHome = path.join(root, 'users', 'home');
  const home = path.join(userHome, '.cairn');
  fs.mkdirSync(userHome, { recursive: true });
  vi.stubEnv('HOME', userHome);
  vi.stubEnv('USERPROFILE', userHome);
  const at = (name) => path.join(userHome, name);
  const open = (isApp = false) => {
    const registry = new Registry({ home, driver, isApp });
    onTestFinished(() => registry.close());
    return registry;
  };
  const folder = (name, files: Record<string, string> = { 'brief.md': 'Brief' }) => {
    fs.mkdirSync(at(name), { recursive: true });
    writeFiles(at(name), files);
    return at(name);
  };
  const move = (from, to) => {
    fs.mkdirSync(path.dirname(at(to)), { recursive: true });
    fs.renameSync(at(from), at(to));
    return at(to);
  };
  return { userHome, home, at, open, folder, move };
}

describe.each(drivers)('on $name', ({ driver }) => {
  test('a folder is one project however it is spelled', () => {
    const { open, folder, at } = setUp(driver);
    const project = open().add(folder('Pitch'));
    fs.symlinkSync(at('Pitch'), at('link'), 'junction');
    const other = open();
    for (const spelling of [`${at('Pitch')}/`, at('link'), '~/Pitch', `\${HOME}/Pitch`, '~/link/../Pitch']) {
      expect(other.add(spelling)).toEqual({ id: project.id, name: 'Pitch', folder: at('Pitch') });
    }
    expect(other.list()).toEqual([project]);
  });

  test('a lost registry is rebuilt from the stores', () => {
    const { home, open, folder, move } = setUp(driver);
    const first = new Registry({ home, driver });
    first.add(folder('Alder'));
    first.add(folder('Birch'));
    first.add(move('Birch', 'Cedar'));
    const before = first.list();
    first.close();
    fs.rmSync(path.join(home, 'registry.sqlite'));
    writeFiles(path.join(home, 'projects'), { '.DS_Store': '', 'torn/project.json': '{"id' });
    expect(open().list()).toEqual(before);
    expect(before.map(({ name }) => name)).toEqual(['Alder', 'Cedar']);
  });

  test('a registry that a newer Cairn upgrades while it is open is refused', () => {
    const { home, open, folder } = setUp(driver);
    const registry = open();
    const project = registry.add(folder('Pitch'));
    const newer = driver(path.join(home, 'registry.sqlite'));
    newer.exec('PRAGMA user_version = 999');
    newer.close();
    expect(() => registry.add(project.folder)).toThrow(/newer Cairn/);
    expect(() => registry.get(project.id)).toThrow(/newer Cairn/);
    expect(() => registry.contacts.latest()).toThrow(/newer Cairn/);
  });

  test('a contact is kept for each client, and rewritten at most twice a minute', () => {
    const { open, folder } = setUp(driver);
    const registry = open();
    const [alder, birch] = ['Alder', 'Birch'].map((name) => registry.add(folder(name)).id);
    const at = (seconds) => new Date(Date.UTC(2030, 0, 1, 0, 0, seconds));
    registry.contacts.record('Codex', [alder], at(0));
    const revision = registry.revision();
    registry.contacts.record('Codex', [alder], at(29));
    expect(registry.revision()).toBe(revision);

    registry.contacts.record('Cursor', [], at(10));
    registry.contacts.record('Codex', [alder], at(30));
    expect(registry.contacts.latest().map(({ client }) => client)).toEqual(['Codex', 'Cursor']);
    expect(registry.contacts.latest(alder)).toEqual([{ client: 'Codex', at: at(30).toISOString() }]);
    expect(registry.contacts.latest(birch)).toEqual([]);
  });
});

test('six processes that add one folder to a new home get one project', async () => {
  const { home, open, folder } = setUp();
  const script = `
    import { Registry } from ${JSON.stringify(new URL('./index.ts', import.meta.url))};
    import { nodeDriver } from ${JSON.stringify(new URL('../../storage/index.ts', import.meta.url))};
    const [home, folder, startAt] = process.argv.slice(1);
    await new Promise((resolve) => setTimeout(resolve, startAt - Date.now()));
    console.log(new Registry({ home, driver: nodeDriver }).add(folder).id);`;
  const args = ['--input-type=module', '-e', script, home, folder('Pitch'), String(Date.now() + 2000)];
  const runs = await Promise.all(
    Array.from({ length: 6 }, () => promisify(execFile)(process.execPath, args)),
  );
  const ids = [...new Set(runs.map(({ stdout }) => stdout.trim()))];
  expect(ids).toEqual(
    open()
      .list()
      .map(({ id }) => id),
  );
  expect(fs.readdirSync(path.join(home, 'projects'))).toEqual(ids);
  expect(ids).toHaveLength(1);
});

describe('identity', () => {
  test('a folder moved nearby is followed unasked', () => {
    const { open, folder, move } = setUp();
    const registry = open();
    const { id } = registry.add(folder('Clients/Pitch'));
    const won = move('Clients/Pitch', 'Clients/Won/Alder 2031');
    expect(registry.get(id)).toEqual({ id, name: 'Alder 2031', folder: won });
    const parent = move('Clients', 'Customers');
    expect(registry.get(id).folder).toBe(path.join(parent, 'Won', 'Alder 2031'));
  });

  test('a folder moved far away is lost until it is added again', () => {
    const { open, folder, move, at } = setUp();
    const registry = open();
    const { id } = registry.add(folder('Clients/Pitch'));
    const moved = move('Clients/Pitch', 'Archive/Pitch');
    expect(registry.get(id).folder).toBe(at('Clients/Pitch'));
    expect(registry.whereabouts(id).found).toBe(false);
    expect(registry.add(moved).id).toBe(id);
    expect(registry.whereabouts(id)).toEqual({ folder: moved, found: true });
  });

  test('a copy is a new project, even at the path that the original left', () => {
    const { open, folder, move, at } = setUp();
    const registry = open();
    const { id } = registry.add(folder('Pitch'));
    fs.cpSync(move('Pitch', 'Won'), at('Pitch'), { recursive: true });
    expect(registry.add(at('Pitch')).id).not.toBe(id);
    expect(registry.get(id).folder).toBe(at('Won'));
  });

  test.each([{}, { 'other.md': 'Another client' }])(
    'a new folder holding %j does not take over from a project that moved out of sight',
    (files) => {
      const { open, folder, move } = setUp();
      const registry = open();
      const { id } = registry.add(folder('Clients/Pitch'));
      const moved = move('Clients/Pitch', 'Archive/Old pitch');
      const newcomer = folder('Clients/Pitch', files);
      expect(fs.existsSync(registry.get(id).folder)).toBe(false);
      expect(registry.add(newcomer).id).not.toBe(id);
      expect(fs.existsSync(registry.get(id).folder)).toBe(false);
      expect(registry.list().map(({ name }) => name)).toEqual(['Pitch', 'Pitch (moved)']);
      expect(registry.add(moved)).toEqual({ id, name: 'Old pitch', folder: moved });
    },
  );

  test('a link left at the old path does not lead the project elsewhere', () => {
    const { open, folder, at } = setUp();
    const registry = open();
    const { id } = registry.add(folder('Pitch'));
    const elsewhere = folder('Private');
    fs.rmSync(at('Pitch'), { recursive: true });
    fs.symlinkSync(elsewhere, at('Pitch'), 'junction');
    expect(fs.existsSync(registry.get(id).folder)).toBe(false);
  });

  test('two projects that swap names keep their own memories', () => {
    const { open, folder, move, at } = setUp();
    const registry = open();
    const [alder, birch] = ['Alder', 'Birch'].map((name) => registry.add(folder(name)).id);
    move('Alder', 'spare');
    move('Birch', 'Alder');
    move('spare', 'Birch');
    expect(registry.list()).toEqual([
      { id: birch, name: 'Alder', folder: at('Alder') },
      { id: alder, name: 'Birch', folder: at('Birch') },
    ]);
  });

  test.each(['add', 'get'])('a folder replaced in place keeps its memory, seen first by %s', (first) => {
    const { open, folder, at } = setUp();
    const registry = open();
    const project = registry.add(folder('Pitch', { 'a.md': 'A', 'b.md': 'B' }));
    fs.rmSync(at('Pitch'), { recursive: true });
    expect(registry.list()).toEqual([project]);
    folder('Pitch', { 'a.md': 'Restored', 'c.md': 'C' });
    expect(first === 'add' ? registry.add(at('Pitch')) : registry.get(project.id)).toEqual(project);
    expect(registry.whereabouts(project.id).found).toBe(true);
  });

  test.each(['add', 'get'])('so does one that Cairn saw being set aside for its copy, by %s', (first) => {
    const { open, folder, move, at } = setUp();
    const registry = open();
    const project = registry.add(folder('Pitch'));
    fs.cpSync(move('Pitch', 'Pitch.old'), at('Pitch'), { recursive: true });
    expect(registry.get(project.id).folder).toBe(at('Pitch.old'));
    fs.rmSync(at('Pitch.old'), { recursive: true });
    expect(first === 'add' ? registry.add(at('Pitch')) : registry.get(project.id)).toEqual(project);
  });
});

test('folders of the same name are told apart', () => {
  const { open, folder } = setUp();
  const registry = open();
  for (const name of ['Alder/Reports', 'Birch/reports', '東京', '大阪']) registry.add(folder(name));
  const names = registry.list().map(({ name }) => name);
  expect(names.toSorted()).toEqual(['Alder/Reports', 'Birch/reports', '大阪', '東京']);
});

test('a folder that cannot be a project gets one sentence, and registers nothing', () => {
  const { open, folder, at, userHome, home } = setUp();
  const registry = open();
  fs.symlinkSync(userHome, at('shortcut'), 'junction');
  const cases = [
    [at('Nowhere'), /cannot be found/],
    [path.join(folder('Pitch'), 'brief.md'), /is a file/],
    [at('Pitch/brief.md/below'), /cannot be found/],
    ['  ', /No project folder is set/],
    [`\${user_config.folders}`, /No project folder is set/],
    ['~', /is your whole home folder/],
    [at('shortcut'), /is your whole home folder/],
    [path.dirname(userHome), /contains your whole home folder/],
    [path.parse(userHome).root, /is a whole drive/],
    [home, /Cairn's own data/],
    [path.join(home, 'projects'), /Cairn's own data/],
    ['bad\0name', /cannot be opened/],
  ];
  for (const [given, sentence] of cases) expect(() => registry.add(given)).toThrow(sentence);
  expect(registry.find(at('Pitch'))).toBeUndefined();
  expect(registry.list()).toEqual([]);
  expect(() => registry.storeFolder('..')).toThrow(/no such project/);
});

test.skipIf(process.platform === 'win32')(
  'the home is closed to other users, even if it was made open',
  () => {
    const { home, open } = setUp();
    fs.mkdirSync(home, { mode: 0o755 });
    open();
    expect(fs.statSync(home).mode & 0o777).toBe(0o700);
  },
);

test('once an app has opened a home, only an app may migrate it', () => {
  const { open } = setUp();
  const bundle = open();
  expect(bundle.mayMigrate()).toBe(true);
  expect(open(true).mayMigrate()).toBe(true);
  expect(bundle.mayMigrate()).toBe(false);
});

test('the home is ~/.cairn unless CAIRN_HOME moves it', () => {
  const { home, at } = setUp();
  expect(cairnHome({})).toBe(home);
  expect(cairnHome({ CAIRN_HOME: '' })).toBe(home);
  expect(cairnHome({ CAIRN_HOME: '~/data' })).toBe(at('data'));
});
