import { expect } from '@playwright/test';
import { Assistant, idsIn } from './assistant.ts';
import { expectSoundStore, listAll } from './replies.ts';
import type { Sandbox } from './sandbox.ts';

const FACT = /Fact \d+ of writer \w+\b/g;

export function facts(writer: string | number, count: number): string[] {
  return Array.from({ length: count }, (_, index) => `Fact ${index} of writer ${writer}`);
}

/** Does `work` for each item, ten at a time. */
export async function tenAtATime<Item>(
  items: Iterable<Item>,
  work: (item: Item) => Promise<void>,
): Promise<void> {
  const queue = Iterator.from(items);
  await Promise.all(
    Array.from({ length: 10 }, async () => {
      for (const item of queue) await work(item);
    }),
  );
}

/** A new connection finds each of these facts once, under the id that it was acknowledged with, and no other. */
export async function expectEachOnce(
  sandbox: Sandbox,
  folder: string,
  ids: Map<string, string>,
): Promise<void> {
  const listed = await listAll(await Assistant.connect(sandbox, [folder]), 'notes');
  expect(listed.match(FACT)?.sort()).toEqual([...ids.keys()].sort());
  expect(idsIn(listed).sort()).toEqual([...ids.values()].sort());
  expectSoundStore(sandbox, folder);
}
