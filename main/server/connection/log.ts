import fs from 'node:fs';
import path from 'node:path';
import { makePrivateFolder, systemCode } from '../../storage/index.ts';

const ROTATE_AT_BYTES = 1024 * 1024;

/** `event` is Cairn's own wording. Of an error only the kind and the stack are kept: a message may quote the user. */
export type Log = (event: string, error?: unknown) => void;

/** Writes nothing until there is something to say. */
export function createLog(home: string, name: string): Log {
  const file = path.join(home, 'logs', `${name}.log`);
  return (event, error) => {
    try {
      makePrivateFolder(path.dirname(file));
      const size = fs.statSync(file, { throwIfNoEntry: false })?.size ?? 0;
      if (size > ROTATE_AT_BYTES) fs.renameSync(file, `${file}.old`);
      const line = `${new Date().toISOString()} [${process.pid}] ${event}${describe(error)}\n`;
      fs.appendFileSync(file, line, { mode: 0o600 });
    } catch {
      // A log that cannot be written must not fail the work that it describes.
    }
  };
}

function describe(error: unknown): string {
  if (!(error instanceof Error)) return '';
  const frames = (error.stack ?? '')
    .split('\n')
    .slice(error.message.split('\n').length)
    .filter((line) => line.startsWith('    at '));
  const heading = `\n  ${error.name} ${systemCode(error) ?? ''}`.trimEnd();
  return [heading, ...frames].join('\n') + describe(error.cause);
}
