// Imitates how Claude Desktop runs a bundle: `node desktop-host.js ENTRY ...ARGS` speaks MCP on its own stdio
// and passes each message to a child that has no stdio, no PATH and no native add-ons.
import { fork } from 'node:child_process';
import { parse } from 'node:path';
import { createInterface } from 'node:readline';

const env = Object.entries(process.env).filter(([name]) => name.toUpperCase() !== 'PATH');
const child = fork(new URL('./desktop-host-child.js', import.meta.url), process.argv.slice(2), {
  execArgv: ['--no-addons'],
  cwd: parse(process.cwd()).root,
  env: Object.fromEntries(env),
  stdio: ['ignore', 'ignore', 'ignore', 'ipc'],
});

child.on('message', ({ stream, text }) => process[stream].write(text));
child.on('exit', (status) => process.exit(status ?? 0));
createInterface({ input: process.stdin })
  .on('line', (line) => child.send(line))
  .on('close', () => child.kill('SIGKILL'));
