import { defineConfig } from '@playwright/test';

// A folder for each run, so that runs side by side keep their own output. Workers inherit the name.
process.env.CAIRN_TEST_OUTPUT ??= `test-results/run-${process.pid}`;

export default defineConfig({
  testDir: 'e2e',
  testMatch: '**/*.spec.ts',
  outputDir: process.env.CAIRN_TEST_OUTPUT,
  // Windows on one display take the keyboard focus from each other.
  workers: 1,
  forbidOnly: Boolean(process.env.CI),
  timeout: 120_000,
  expect: { timeout: 20_000 },
  reporter: 'list',
});
