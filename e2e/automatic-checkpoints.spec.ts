import { App, cairn, expect, test } from './support/index.ts';

const PATIENCE = { timeout: 60_000, intervals: [1000] };

test('the app saves every project, on screen or not, and keeps no process for an idle one', async ({
  sandbox,
}) => {
  const [, birch] = ['Alder', 'Birch'].map((name) => {
    const folder = sandbox.folder(name, { 'brief.md': 'First' });
    cairn(sandbox, ['checkpoint', 'create'], folder);
    return folder;
  });
  const automatic = (folder: string) =>
    JSON.parse(cairn(sandbox, ['checkpoint', 'list', '--json'], folder).stdout)
      .checkpoints.filter(({ origin }) => origin.type === 'app')
      .map(({ changes }) => changes);

  sandbox.folder('Birch', { 'brief.md': 'Edited while the app was closed' });
  const app = await App.launch(sandbox);
  await expect(app.page.getByRole('button', { name: /Alder/ }).first()).toBeVisible();
  await expect.poll(() => automatic(birch), PATIENCE).toEqual([{ added: 0, changed: 1, removed: 0 }]);
  await expect.poll(() => app.projectServers()).toHaveLength(1);

  sandbox.folder('Birch', { 'fees.md': 'Added while Birch had no process' });
  const cedar = sandbox.folder('Cedar', { 'plan.md': 'A project added while the app runs' });
  cairn(sandbox, ['capture', '.'], cedar);
  await expect.poll(() => automatic(cedar), PATIENCE).toEqual([{ added: 1, changed: 0, removed: 0 }]);
  await expect.poll(() => automatic(birch), PATIENCE).toHaveLength(2);
  expect(automatic(birch)[0]).toEqual({ added: 1, changed: 0, removed: 0 });
  expect(automatic(sandbox.folder('Alder'))).toEqual([]);
  await expect.poll(() => app.projectServers()).toHaveLength(1);
});
