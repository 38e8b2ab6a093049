import type { ErrorCode } from '../storage/index.ts';

/** What a verb found: `text` for a person, `data` for `--json`. */
export interface Report {
  ok: boolean;
  text: string;
  data: object;
}

export function report({ ok, text, data }: Report, json: boolean): void {
  console.log(json ? JSON.stringify(data, null, 2) : printable(text));
  if (!ok) process.exitCode = 1;
}

export function reportFailure({ code, message }: { code: ErrorCode; message: string }, json: boolean): void {
  if (json) console.log(JSON.stringify({ error: { code, message } }, null, 2));
  else console.error(printable(message));
  process.exitCode = 1;
}

/** A document's text must not be able to send commands to the terminal. */
function printable(text: string): string {
  return text.replace(/\r\n/g, '\n').replace(/[^\P{Cc}\n\t]/gu, '\ufffd');
}
