import { App, expect, test } from './support/index.ts';
import { goTo, inspect } from './support/window.ts';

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
    ['Vault', 'Map of contents'],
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
