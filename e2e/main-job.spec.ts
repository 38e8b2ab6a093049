import { existsSync } from 'node:fs';
import { test } from './support/index.ts';
import { playMainJob, type StepRunner } from './support/main-job.ts';
import { GOVUK_AWS, GOVUK_RECORDS, OFFICE_MOVE } from './support/stories.ts';

const asTestStep: StepRunner = (title, step) => test.step(title, step);

test('an assistant records, a person approves, and the next chat remembers', async ({ sandbox }) => {
  await playMainJob(sandbox, OFFICE_MOVE, asTestStep);
});

test('the same on the 38 decision records of govuk-aws', async ({ sandbox }) => {
  test.skip(!existsSync(GOVUK_RECORDS), 'They are not in ../shared/data/decision-records.');
  await playMainJob(sandbox, GOVUK_AWS, asTestStep);
});
