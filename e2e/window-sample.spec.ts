import { AxeBuilder } from '@axe-core/playwright';
import type { Page } from '@playwright/test';
import { App, expect, test } from './support/index.ts';
import { goTo } from './support/window.ts';

/** In both themes: no serious finding by axe, and no id on show. */
async function inspect(page: Page, name: string) {
  await expect(page.getByRole('status', { name: 'Loading', includeHidden: true })).toHaveCount(0);
  expect(await page.locator('body').innerText(), name).not.toMatch(/\b[0-9a-z]{26,}\b/);
  for (const colorScheme of ['light', 'dark'] as const) {
    await page.emulateMedia({ colorScheme });
    // Electron cannot open the second page that axe otherwise uses.
    const { violations } = await new AxeBuilder({ page }).setLegacyMode().analyze();
    const serious = violations
      .filter(({ impact }) => impact === 'serious' || impact === 'critical')
      .flatMap(({ id, nodes }) =>
        nodes.map(({ html, failureSummary }) => `${id}: ${html} ${failureSummary}`),
      );
    expect.soft(serious, `${name}, ${colorScheme}`).toEqual([]);
  }
}

test('the sample project fills every screen, and each is accessible in both themes', async ({ sandbox }) => {
  const { page, errors } = await App.launch(sandbox);
  await expect(page.getByRole('heading', { name: 'Welcome to Cairn' })).toBeVisible();
  await inspect(page, 'First run');
  await page.getByRole('button', { name: 'Open the sample project' }).click();
  await expect(
    page.getByRole('region', { name: 'Needs another look' }).getByRole('button').first(),
  ).toBeVisible();
  await expect(page.getByRole('button', { name: 'Not connected' })).toBeVisible();
  await inspect(page, 'Overview');

  await goTo(page, 'Inbox');
  for (const type of ['Lesson', 'Requirement revision', 'Needs another look']) {
    await page.getByRole('option', { name: type }).first().click();
    await inspect(page, `Inbox: ${type}`);
  }
  for (const [screen, content] of [
    ['Documents', 'Selected folder'],
    ['Requirements', 'Requirements in force'],
    ['Decisions', 'Selected record'],
  ] as const) {
    await goTo(page, screen);
    await expect(page.getByRole('region', { name: content })).toBeVisible();
    await inspect(page, screen);
  }
  await page.getByRole('region', { name: 'Evidence' }).getByRole('button').first().click();
  await expect(page.getByRole('region', { name: 'Document text' }).locator('mark').first()).toBeInViewport();
  await inspect(page, 'A document');

  await goTo(page, 'Decisions');
  for (const key of ['n', 'ControlOrMeta+k', '?']) {
    await page.keyboard.press(key);
    await expect(page.getByRole('dialog')).toBeVisible();
    await inspect(page, `The dialog on ${key}`);
    await page.keyboard.press('Escape');
  }
  expect(errors).toEqual([]);
});
