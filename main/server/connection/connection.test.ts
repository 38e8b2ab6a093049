import fs from 'node:fs';
import { describe, expect, test } from 'vitest';
import { CairnError } from '../../storage/index.ts';
import { computer } from './testing/computer.ts';

const note = (text, rest = {}) => ({ kind: 'note', fields: { text }, ...rest });
const idIn = ({ text }) => /\[([0-9a-z]{26})\]/.exec(text)[1];
const heading = ({ text }) => text.split('\n')[0];
const refusal = (sentence) => ({ text: expect.stringMatching(sentence), isError: true });
const noSqlite = () => {
  throw new CairnError('unavailable', 'No SQLite here.');
};

describe.each(['running', 'closed'])('with the app %s', (app) => {
  async function setUp() {
    const machine = computer();
    if (app === 'running') await machine.startApp();
    return machine;
  }

  test('`project` chooses among the starting folders, and no others', async () => {
    const { connect, folder } = await setUp();
    const outsider = connect([folder('Cedar'), folder('Damson')]);
    await outsider.ask('memory_write', note('MARKER', { project: 'Cedar' }));
    const cedarId = /"Cedar" \(id (\w+)\)/.exec((await outsider.ask('memory_context')).text)[1];
    expect(heading(await outsider.ask('memory_context', { project: cedarId }))).toBe('Project: Cedar');

    const connection = connect([folder('Alder/Reports'), folder('Birch/Reports'), folder('2031')]);
    const search = (project) => connection.ask('memory_search', { query: 'MARKER', project });
    const choices =
      'one of: "Alder/Reports" \\(id \\w+\\), "Birch/Reports" \\(id \\w+\\), "2031" \\(id \\w+\\).$';
    expect(await search(undefined)).toEqual(refusal(`several projects.*${choices}`));
    expect(await search('Reports')).toEqual(refusal(`More than one.*${choices}`));
    for (const other of ['Cedar', cedarId, folder('Cedar'), 'nothing', ['Cedar'], {}]) {
      expect(await search(other)).toEqual(refusal(`no such project.*${choices}`));
    }
    expect(heading(await search('birch/reports'))).toBe('Project: Birch/Reports');
    expect(heading(await search(2031))).toBe('Project: 2031');
  });

  test('one folder needs no `project`, but a wrong one is still refused', async () => {
    const { connect, folder } = await setUp();
    const connection = connect([folder('Alder'), `${folder('Alder')}/`, `\${user_config.folders}`]);
    expect(heading(await connection.ask('memory_context', { project: '' }))).toBe('Project: Alder');
    expect(await connection.ask('memory_context', { project: 'Birch' })).toEqual(refusal(/no such project/));
  });

  test('a bad folder spoils only the calls that may mean it, until it appears', async () => {
    const { connect, folder, at } = await setUp();
    const connection = connect([at('Birch'), folder('Alder')]);
    expect(heading(await connection.ask('memory_context', { project: 'Alder' }))).toBe('Project: Alder');
    expect(await connection.ask('memory_context', { project: 'Birch' })).toEqual(refusal(/cannot be found/));
    expect(await connection.ask('memory_context', {})).toEqual(refusal(/"Birch" cannot be used now/));
    folder('Birch');
    expect(heading(await connection.ask('memory_context', { project: 'Birch' }))).toBe('Project: Birch');
  });

  test('with no usable folder each call gets one sentence', async () => {
    const { connect, at } = await setUp();
    expect(await connect([]).ask('memory_context')).toEqual(refusal(/^No project folder is set[^.]*\.$/));
    expect(await connect(['']).ask('memory_context', { project: 'x' })).toEqual(refusal(/No project folder/));
    expect(await connect([at('A'), at('B')]).ask('memory_context')).toEqual(refusal(/cannot be found/));
  });

  test('a conversation follows its folder through a rename, not the newcomer at its path', async () => {
    const { connect, folder, at } = await setUp();
    const connection = connect([folder('Pitch')]);
    const id = idIn(await connection.ask('memory_write', note('Fees are fixed')));
    fs.renameSync(at('Pitch'), at('Won'));
    folder('Pitch');
    const reply = await connection.ask('memory_get', { ids: [id] });
    expect(heading(reply)).toBe('Project: Won');
    expect(reply.text).toContain('Fees are fixed');
    fs.writeFileSync(at('Won/plan.md'), 'Only in the renamed folder');
    expect((await connection.ask('document_capture', { path: 'plan.md' })).isError).toBe(false);

    fs.rmSync(at('Won'), { recursive: true });
    fs.rmSync(at('Pitch'), { recursive: true });
    expect(await connection.ask('memory_context')).toEqual(refusal(/cannot be found/));
  });

  test('an oversized request is refused', async () => {
    const { connect, folder } = await setUp();
    const reply = await connect([folder('Alder')]).ask('memory_write', note('x'.repeat(9_000_000)));
    expect(reply).toEqual(refusal(/larger than 8 MB/));
  });
});

test('the app can start and quit in mid-conversation', async () => {
  const { connect, folder, startApp } = computer();
  const connection = connect([folder('Alder')]);
  const ids = [idIn(await connection.ask('memory_write', note('Before')))];
  const app = await startApp();
  ids.push(idIn(await connection.ask('memory_write', note('During'))));
  app.quit();
  ids.push(idIn(await connection.ask('memory_write', note('After'))));
  expect(app.calls.map(({ origin }) => origin)).toEqual([{ type: 'assistant', name: 'Claude Desktop' }]);
  expect((await connection.ask('memory_get', { ids })).text).toMatch(/Before[\s\S]*During[\s\S]*After/);
});

test('a write that the app saved but died before acknowledging gives the first result', async () => {
  const { connect, folder, startApp } = computer();
  let firstReply: string;
  const app = await startApp(async (run) => {
    firstReply = await run();
    app.quit();
    return firstReply;
  });
  const reply = await connect([folder('Alder')]).ask('memory_write', note('Once'));
  expect(reply).toEqual({ text: firstReply, isError: false });
});

test('a refusal from the app is final', async () => {
  const { connect, folder, startApp } = computer();
  const app = await startApp(() => Promise.reject(new CairnError('forbidden', 'Not now.')));
  const connection = connect([folder('Alder')]);
  expect(await connection.ask('memory_write', note('Refused'))).toEqual({ text: 'Not now.', isError: true });
  app.quit();
  expect((await connection.ask('memory_list', { view: 'notes' })).text).not.toContain('Refused');
});

test('a runtime without SQLite works through the app, and says so without it', async () => {
  const { connect, folder, startApp } = computer();
  const connection = connect([folder('Alder')], noSqlite);
  expect(await connection.ask('memory_context')).toEqual({ text: 'No SQLite here.', isError: true });
  await startApp();
  expect(heading(await connection.ask('memory_context'))).toBe('Project: Alder');
});

test('a greeting is a contact with the app, and registers no folder', async () => {
  const { connect, folder, startApp, home } = computer();
  const connection = connect([folder('Alder'), folder('Birch')]);
  await connection.greet('claude-ai');
  expect(fs.existsSync(home)).toBe(false);

  const { registry } = await startApp();
  const alder = registry.add(folder('Alder'));
  await connection.greet('claude-ai');
  expect(registry.contacts.latest(alder.id)).toMatchObject([{ client: 'Claude Desktop' }]);
  expect(registry.list()).toEqual([alder]);
});

test('a call with no app is a contact that the app sees later', async () => {
  const { connect, folder, startApp } = computer();
  await connect([folder('Alder')]).ask('memory_context');
  const { registry } = await startApp();
  expect(registry.contacts.latest(registry.list()[0].id)).toMatchObject([{ client: 'Claude Desktop' }]);
});
