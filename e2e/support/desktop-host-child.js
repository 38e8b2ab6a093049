import { Readable } from 'node:stream';
import { pathToFileURL } from 'node:url';

for (const stream of ['stdout', 'stderr']) {
  process[stream].write = (chunk, ...rest) => {
    process.send({ stream, text: Buffer.from(chunk).toString() });
    rest.find((argument) => typeof argument === 'function')?.();
    return true;
  };
}

const input = new Readable({ read() {} });
for (const method of ['on', 'once', 'off', 'removeListener', 'listenerCount', 'read', 'pause', 'resume']) {
  process.stdin[method] = input[method].bind(input);
}
process.on('message', (line) => input.push(`${line}\n`));

const [entry, ...args] = process.argv.slice(2);
process.argv = ['node.exe', entry, ...args];
// The real one is Claude itself, which cannot be started as Node.
process.execPath = 'Claude Helper (Plugin)';
await import(pathToFileURL(entry).href);
