import { randomUUID } from 'node:crypto';
import { readFileSync, statSync } from 'node:fs';
import { connect } from 'node:net';
import { basename, dirname, join } from 'node:path';
import { text } from 'node:stream/consumers';
import {
  App,
  Assistant,
  expect,
  expectOneSentence,
  idsIn,
  listAll,
  type Sandbox,
  test,
} from './support/index.ts';
import { OFFICE_MOVE } from './support/stories.ts';

const gatewayAddress = (sandbox: Sandbox) => readFileSync(join(sandbox.cairnHome, 'gateway-address'), 'utf8');

/** Spelled out, not imported: bundles that are already installed send exactly this. */
function request(folder: string, name: string, args: object, client = 'claude-ai') {
  return {
    protocol: 1,
    type: 'call',
    visitor: { client, folders: [{ path: folder }] },
    call: { requestId: randomUUID(), name, args },
  };
}

async function askGateway(sandbox: Sandbox, message: unknown) {
  const socket = connect({ path: gatewayAddress(sandbox) });
  socket.write(`${JSON.stringify(message)}\n`);
  return JSON.parse(await text(socket));
}

test.describe('the gateway', () => {
  const note = { kind: 'note', fields: { text: 'Sent to the gateway' } };

  test("refuses the person's operations, even with arguments that the window could use", async ({
    sandbox,
  }) => {
    const folder = OFFICE_MOVE.makeFolder(sandbox);
    const app = await App.launch(sandbox);
    const assistant = await Assistant.connect(sandbox, [folder]);
    const id = await assistant.write('lesson_propose', {
      ...OFFICE_MOVE.lesson,
      evidence: [{ source: 'brief.md' }],
    });
    const asPerson = (name: string, args: object) =>
      app.page.evaluate(
        ([project, name, args]) => window.cairn.call(project, name, args),
        [basename(dirname(sandbox.onlyLedger())), name, args],
      );
    const { seen } = (await asPerson('inbox_get', { id })).value.record;
    const accept = { verdict: 'accept', items: [{ id, seen }] };

    const operations = {
      review: accept,
      edit_and_accept: { id, seen, fields: OFFICE_MOVE.lesson },
      requirements_write: { requirements: ['Anything goes'], reason: 'None', base_version: 0 },
      decision_write: { fields: { decision: 'Sign today', why: 'No reason' } },
      withhold: { path: 'offers', withheld: false },
      inbox_get: { id },
      folder_list: { path: '' },
    };
    for (const [name, args] of Object.entries(operations)) {
      const reply = await askGateway(sandbox, request(folder, name, args));
      expect(reply, name).toEqual({ isError: true, text: expect.stringContaining('no such tool') });
      expect(await assistant.refusal(name, args), name).toContain('no such tool');
    }
    expect(await listAll(assistant, 'pending')).toContain(id);

    expect(await asPerson('review', accept)).toMatchObject({ ok: true, value: { refused: [] } });
    expect(await listAll(assistant, 'pending')).not.toContain(id);
  });

  test('refuses a claimed origin or time, wherever it is put', async ({ sandbox }) => {
    const folder = sandbox.folder('Plans');
    await App.launch(sandbox);
    const honest = request(folder, 'memory_write', note);
    for (const claim of [
      { origin: { type: 'person' } },
      { as: 'person' },
      { recorded_at: '2001-01-01T00:00:00Z' },
    ]) {
      const messages = [
        { ...honest, ...claim },
        { ...honest, visitor: { ...honest.visitor, ...claim } },
        { ...honest, call: { ...honest.call, ...claim } },
        request(folder, 'memory_write', { ...note, ...claim }),
        request(folder, 'memory_write', { ...note, fields: { ...note.fields, ...claim } }),
      ];
      for (const message of messages) {
        expect(await askGateway(sandbox, message), JSON.stringify(message)).toMatchObject({ isError: true });
      }
    }
    const assistant = await Assistant.connect(sandbox, [folder]);
    expect(idsIn(await listAll(assistant, 'notes'))).toEqual([]);

    const ids = idsIn((await askGateway(sandbox, request(folder, 'memory_write', note, 'the person'))).text);
    const record = await assistant.call('memory_get', { ids });
    expect(record).toContain('Unnamed assistant');
    expect(record).toMatch(/unreviewed/i);
  });

  test('refuses an unknown protocol, and goes on serving the first', async ({ sandbox }) => {
    const folder = sandbox.folder('Plans');
    await App.launch(sandbox);
    const honest = request(folder, 'memory_write', note);
    const cases: [message: unknown, saying: RegExp][] = [
      [{ ...honest, protocol: 999 }, /update the app/],
      [{ ...honest, protocol: 0 }, /did not understand/],
      [{ ...honest, protocol: undefined }, /did not understand/],
      [null, /did not understand/],
    ];
    for (const [message, saying] of cases) {
      const reply = await askGateway(sandbox, message);
      expect(reply.isError).toBe(true);
      expectOneSentence(reply.text, saying);
    }
    expect(sandbox.ledgers()).toEqual([]);
    expect(await askGateway(sandbox, honest)).toMatchObject({ isError: false });
  });

  test('is a socket that only this user can use', async ({ sandbox }) => {
    test.skip(process.platform === 'win32', 'Windows uses a named pipe.');
    await App.launch(sandbox);
    const socket = statSync(gatewayAddress(sandbox));
    expect(socket.isSocket()).toBe(true);
    expect(socket.mode & 0o077).toBe(0);
    expect(statSync(sandbox.cairnHome).mode & 0o077).toBe(0);
  });
});

for (const appIsRunning of [false, true]) {
  test(`another project cannot be read or written ${appIsRunning ? 'with the' : 'with no'} app`, async ({
    sandbox,
  }) => {
    if (appIsRunning) await App.launch(sandbox);
    const other = sandbox.folder('Merger', { 'terms.md': 'The price is MARMALADE.' });
    const insider = await Assistant.connect(sandbox, [other]);
    await insider.call('document_capture', { path: 'terms.md' });
    const id = await insider.note('The price was agreed at MARMALADE');
    const otherId = basename(dirname(sandbox.onlyLedger()));
    expect(await insider.call('memory_search', { query: 'price', project: otherId })).toContain('MARMALADE');

    const outsider = await Assistant.connect(sandbox, [sandbox.folder('Plans')]);
    const write = { kind: 'note', fields: { text: 'Planted' } };
    const replies = [
      await outsider.call('memory_context', { query: 'price' }),
      await outsider.call('memory_search', { query: 'price' }),
      (await outsider.attempt('memory_get', { ids: [id] })).text,
      await outsider.refusal('memory_write', { ...write, evidence: [{ source: id }] }),
    ];
    for (const project of ['Merger', other, otherId, '../Merger']) {
      replies.push(await outsider.refusal('memory_search', { query: 'price', project }));
      replies.push(await outsider.refusal('memory_write', { ...write, project }));
    }
    expect(replies.join('\n')).not.toMatch(/MARMALADE|Merger|terms\.md/);
    for (const path of ['../Merger/terms.md', join(other, 'terms.md')]) {
      expect(await outsider.refusal('document_capture', { path })).not.toContain('MARMALADE');
    }
    expect(idsIn(await listAll(insider, 'notes'))).toEqual([id]);
  });
}
