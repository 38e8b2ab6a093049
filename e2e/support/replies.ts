import { expect } from '@playwright/test';
import type { Assistant } from './assistant.ts';
import { cairn } from './cli.ts';
import type { Sandbox } from './sandbox.ts';

/** Every page of one of `memory_list`'s views. */
export async function listAll(assistant: Assistant, view: string): Promise<string> {
  const pages: string[] = [];
  let cursor: string | undefined;
  do {
    const page = await assistant.call('memory_list', { view, cursor, max_chars: 20_000 });
    pages.push(page);
    cursor = /continue with cursor=(\S+)/.exec(page)?.[1];
  } while (cursor);
  return pages.join('\n');
}

/** A refusal is one sentence that says this, after the line that names the project if there is one. */
export function expectOneSentence(reply: string, saying: RegExp): void {
  const sentence = reply.replace(/^Project: .*\n+/, '').trim();
  expect(sentence).toMatch(saying);
  expect(sentence).toMatch(/^[^\n]{10,400}\.$/);
  expect(sentence).not.toMatch(/\. [A-Z]/);
  expect(sentence).not.toMatch(/SQLITE_|\bE[A-Z]{4,}\b|\w*Error\b|undefined|\[object /);
}

export function expectSoundStore(sandbox: Sandbox, folder: string): void {
  const { status, stdout } = cairn(sandbox, ['check', '--project', folder, '--json']);
  expect(JSON.parse(stdout)).toMatchObject({ ok: true, problems: [] });
  expect(status).toBe(0);
}
