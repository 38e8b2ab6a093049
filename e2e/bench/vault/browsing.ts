import { setTimeout as delay } from 'node:timers/promises';
import { expect, type Page } from '@playwright/test';
import { App } from '../../support/app.ts';
import type { Sandbox } from '../../support/sandbox.ts';
import { type Figure, median, milliseconds, percentile } from '../support/figures.ts';
import { makeNotes, writeNotes } from './notes.ts';

const OPENS = 20;
const TARGET_MS = 100;

/** From a click on a row to the frame after its text is on the page. */
function timeToOpen(page: Page, title: string): Promise<number> {
  return page
    .getByRole('treeitem', { name: title, exact: true })
    .evaluate(async (row: HTMLElement, wanted) => {
      const startedAt = performance.now();
      row.dispatchEvent(new MouseEvent('mousedown', { bubbles: true }));
      row.click();
      const headings = () =>
        Array.from(
          document.querySelectorAll('[aria-label="Note text"] :is(h1, h2)'),
          (each) => each.textContent,
        );
      do await new Promise(requestAnimationFrame);
      while (!headings().includes(wanted) && performance.now() - startedAt < 10_000);
      await new Promise(requestAnimationFrame);
      return performance.now() - startedAt;
    }, title);
}

function scrollingFrames(page: Page): Promise<number[]> {
  return page.getByRole('tree', { name: 'Notes' }).evaluate(async (list) => {
    const frames: number[] = [];
    for (let last = await new Promise(requestAnimationFrame); frames.length < 200; ) {
      list.scrollBy(0, 120);
      const now = await new Promise(requestAnimationFrame);
      frames.push(now - last);
      last = now;
    }
    return frames;
  });
}

export async function browsing(sandbox: Sandbox): Promise<Figure[]> {
  const vault = sandbox.folder('Vault');
  writeNotes(vault, makeNotes(10_000));
  const app = await App.launch(sandbox);
  const { page } = app;
  const press = (name: string) => page.getByRole('button', { name }).first().click();
  await app.answerPicker(sandbox.folder('Project'));
  await press('Choose a folder');
  await page.getByRole('navigation').getByRole('button', { name: 'Vault' }).click();
  await app.answerPicker(vault);
  await press('Use an existing vault');
  await press('Choose a folder…');
  await expect(page.getByRole('region', { name: 'Map of contents' })).toContainText('10,000 notes', {
    timeout: 120_000,
  });
  await expect(page.getByRole('progressbar')).toHaveCount(0, { timeout: 120_000 });
  await delay(2000);

  const opens = [];
  for (let number = 0; number <= OPENS; number++) {
    opens.push(await timeToOpen(page, `Note ${number}`));
    await delay(300);
  }
  const [first, ...later] = opens;
  const spread = (samples: number[]) => ({
    Median: milliseconds(median(samples)),
    p95: milliseconds(percentile(samples, 0.95)),
  });
  const met = percentile(later, 0.95) < TARGET_MS;
  return [
    {
      name: 'Opening a note among 10,000',
      values: spread(later),
      target: { text: `under ${TARGET_MS} ms`, met },
    },
    { name: 'The first one after launch', values: { Median: milliseconds(first) } },
    { name: 'A frame while the list scrolls', values: spread(await scrollingFrames(page)) },
  ];
}
