import { existsSync, mkdirSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import type { JSONReport } from '@playwright/test/reporter';
import type { JsonTestResults } from 'vitest/node';
import { buildEverything } from './build/everything.ts';
import { packageCommand, ROOT, run } from './setup/commands.js';
import { ensureElectron } from './setup/electron.ts';
import { runWithDisplay } from './setup/system.ts';

export interface Counts {
  passed: number;
  failed: number;
  skipped: number;
}

/** `filters` are parts of test files' paths. They may well match the files of one runner only. */
export function runUnitTests(filters: string[]): Counts {
  return countTests(
    (report) =>
      run(process.execPath, [
        packageCommand('vitest', 'vitest'),
        'run',
        '--reporter=default',
        '--reporter=json',
        `--outputFile.json=${report}`,
        ...(filters.length > 0 ? ['--passWithNoTests', ...filters] : []),
      ]),
    (report: JsonTestResults) => ({
      passed: report.numPassedTests,
      failed: report.numFailedTests,
      skipped: report.numPendingTests + report.numTodoTests,
    }),
  );
}

export async function runEndToEndTests(filters: string[]): Promise<Counts> {
  ensureElectron();
  await buildEverything();
  return countTests(
    (report) => {
      process.env.PLAYWRIGHT_JSON_OUTPUT_FILE = report;
      return runWithDisplay([
        packageCommand('@playwright/test', 'playwright'),
        'test',
        '--reporter=list,json',
        ...(filters.length > 0 ? ['--pass-with-no-tests', ...filters] : []),
      ]);
    },
    ({ stats }: JSONReport) => ({
      passed: stats.expected,
      failed: stats.unexpected + stats.flaky,
      skipped: stats.skipped,
    }),
  );
}

function countTests<Report>(runner: (report: string) => number, count: (report: Report) => Counts): Counts {
  const folder = join(ROOT, 'test-results');
  mkdirSync(folder, { recursive: true });
  const report = join(folder, `report-${process.pid}.json`);
  const status = runner(report);
  // A runner can fail outside any test, as when a file does not load. That counts as a failure too.
  if (!existsSync(report)) return { passed: 0, failed: 1, skipped: 0 };
  const counts = count(JSON.parse(readFileSync(report, 'utf8')));
  rmSync(report);
  return { ...counts, failed: Math.max(counts.failed, status === 0 ? 0 : 1) };
}
