import { spawn } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import net from 'node:net';
import path from 'node:path';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { temporaryFolder } from '../../storage/testing/fixtures.ts';
import { publishedAddress } from './address.ts';
import { askGateway, openGateway } from './index.ts';
import { MESSAGE_LIMIT_BYTES, readLine } from './protocol.ts';

const request = {
  protocol: 1,
  type: 'call',
  visitor: { client: 'claude-ai', folders: [] },
  call: { requestId: 'r1', name: 'memory_search', args: { query: '東京\n'.repeat(50_000) } },
};

async function start(home = temporaryFolder()) {
  const call = vi.fn(async (_visitor, { args }) => ({ text: args.query, isError: false }));
  const gateway = await openGateway(home, { greet() {}, call });
  onTestFinished(() => gateway.close());
  const sendRaw = async (line) => {
    const socket = net.connect({ path: publishedAddress(home) });
    socket.write(`${line}\n`);
    const reply = JSON.parse(await readLine(socket));
    socket.destroy();
    return reply;
  };
  return { home, call, gateway, sendRaw };
}

const echoed = { text: request.call.args.query, isError: false };

test('a call and its reply cross whole', async () => {
  const { home } = await start();
  expect(await askGateway(home, request, 5000)).toEqual(echoed);
});

test('version 1 of the protocol, as released, is served', async () => {
  const { sendRaw } = await start();
  const released =
    '{"protocol":1,"type":"call","visitor":{"client":"c","folders":[{"path":"/p","identity":"1:2"}]},"call":{"requestId":"r","name":"memory_search","args":{"query":"q"}}}';
  expect(await sendRaw(released)).toEqual({ text: 'q', isError: false });
});

test.each([
  ['text that is not JSON', 'hello', /did not understand/],
  ['null', 'null', /did not understand/],
  [
    'an origin of its own',
    { ...request, call: { ...request.call, origin: { type: 'person' } } },
    /did not understand/,
  ],
  ['a project by id', { ...request, projectId: 'abc' }, /did not understand/],
  ["the person's operation", { ...request, call: { ...request.call, name: 'review' } }, /no such tool/],
  ['an inherited name', { ...request, call: { ...request.call, name: 'constructor' } }, /no such tool/],
  ['a newer protocol', { protocol: 2 }, /update the app/],
  ['an oversized message', () => 'x'.repeat(MESSAGE_LIMIT_BYTES + 1), /larger than 8 MB/],
])('%s is refused, and the gateway carries on', async (_name, message, sentence) => {
  const { home, call, sendRaw } = await start();
  const value = typeof message === 'function' ? message() : message;
  const reply = await sendRaw(typeof value === 'string' ? value : JSON.stringify(value));
  expect(reply).toEqual({ text: expect.stringMatching(sentence), isError: true });
  expect(call).not.toHaveBeenCalled();
  expect(await askGateway(home, request, 5000)).toEqual(echoed);
});

test('there is no reply from an app that is absent, hangs or quits in mid-call', async () => {
  const home = temporaryFolder();
  expect(await askGateway(home, request, 5000)).toBeUndefined();

  const { call, gateway } = await start(home);
  call.mockImplementationOnce(() => new Promise(() => {}));
  expect(await askGateway(home, request, 300)).toBeUndefined();
  call.mockImplementation(() => new Promise(() => gateway.close()));
  expect(await askGateway(home, request, 60_000)).toBeUndefined();
  expect(fs.readdirSync(home)).toEqual([]);
});

describe.skipIf(process.platform === 'win32')('the socket', () => {
  test.each(['short', 'long'.repeat(40)])("is this user's alone in a home named %s", async (name) => {
    const home = path.join(temporaryFolder(), name);
    fs.mkdirSync(home, { mode: 0o700 });
    const { gateway } = await start(home);
    const socket = publishedAddress(home);
    expect(Buffer.byteLength(socket)).toBeLessThan(104);
    expect(fs.statSync(socket).mode & 0o777).toBe(0o600);
    expect(fs.statSync(path.dirname(socket)).mode & 0o777).toBe(0o700);
    expect(await askGateway(home, request, 5000)).toEqual(echoed);
    gateway.close();
    expect(fs.existsSync(socket)).toBe(false);
  });

  test('left by a crash reads as no app, and is taken over by the next', async () => {
    const home = temporaryFolder();
    const socket = path.join(home, 'gateway.sock');
    const crash = "net.createServer().listen(process.argv[1], () => process.kill(process.pid, 'SIGKILL'))";
    await once(spawn(process.execPath, ['-e', crash, socket]), 'exit');
    fs.writeFileSync(path.join(home, 'gateway-address'), socket);
    expect(fs.statSync(socket).isSocket()).toBe(true);
    expect(await askGateway(home, request, 5000)).toBeUndefined();
    await start(home);
    expect(await askGateway(home, request, 5000)).toEqual(echoed);
  });
});
