import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { ROOT, type Sandbox } from './sandbox.ts';

/** A folder of documents, what an assistant makes of them, and an edit that undermines its decision. */
export interface Story {
  makeFolder(sandbox: Sandbox): string;
  documents: number;
  /** The document that is quoted. */
  source: string;
  question: string;
  decision: Record<'decision' | 'why' | 'expected' | 'reconsider_when' | 'uncertainty', string> & {
    alternatives: string[];
  };
  decisionQuote: string;
  lesson: Record<'when' | 'do' | 'because' | 'exceptions', string>;
  lessonQuote: string;
  requirement: string;
  requirementQuote: string;
  /** Changes the document, but none of the quoted passages. */
  harmlessEdit: [from: string, to: string];
  /** Changes the passage that the decision quotes. */
  edit: [from: string, to: string];
}

export const OFFICE_MOVE: Story = {
  makeFolder: (sandbox) =>
    sandbox.folder('Office move', {
      'brief.md': '# Brief\n\nMove a team of 40 to a new office before the current lease ends in June.\n',
      'offers/mill-lane.md': '# Mill Lane\n\nThe rent is 39,000 a year, for a fixed term of ten years.\n',
      'offers/quay-street.md': [
        '# Quay Street',
        'The offer is open until the end of March.',
        '## Terms',
        'The rent is 42,000 a year, and the lease can be ended after three years with no penalty.',
        'A service charge of 6,500 a year is billed apart from the rent.',
        '## Building',
        'Every floor can be reached by lift, and the entrance has no steps.\n',
      ].join('\n\n'),
    }),
  documents: 3,
  source: 'offers/quay-street.md',
  question: 'Which lease are we taking, and what does the rent cover?',
  decision: {
    decision: 'Take the lease on Quay Street',
    why: 'It can be ended early, and the team may outgrow it.',
    expected: 'The team moves in by June.',
    reconsider_when: 'The terms for leaving early change.',
    uncertainty: 'The offer is not yet signed.',
    alternatives: ['Mill Lane, which is cheaper but fixed for ten years'],
  },
  decisionQuote: 'the lease can be ended after three years with no penalty',
  lesson: {
    when: 'Comparing the rent of one lease with another',
    do: 'Add the service charge to the rent first',
    because: 'It is billed apart and can reverse the order.',
    exceptions: 'Serviced offices, where it is included.',
  },
  lessonQuote: 'A service charge of 6,500 a year is billed apart from the rent.',
  requirement: 'The new office has step-free access to every floor',
  requirementQuote: 'Every floor can be reached by lift',
  harmlessEdit: ['end of March', 'end of April'],
  edit: ['three years with no penalty', 'five years with a penalty'],
};

export const GOVUK_RECORDS = join(ROOT, '..', 'shared', 'data', 'decision-records', 'govuk-aws', 'records');

export const GOVUK_AWS: Story = {
  makeFolder(sandbox) {
    // Only the text is copied, since the originals may be read-only.
    const names = readdirSync(GOVUK_RECORDS);
    const files = names.map((name) => [`records/${name}`, readFileSync(join(GOVUK_RECORDS, name), 'utf8')]);
    return sandbox.folder('govuk-aws', Object.fromEntries(files));
  },
  documents: 38,
  source: 'records/0018-use-rds-instead-of-provisioned-ec2-databases.md',
  question: 'How do we run a new database on RDS?',
  decision: {
    decision: 'Run the new reporting database on RDS',
    why: 'The platform has already chosen RDS for both of its database engines.',
    expected: 'No new Puppet code is needed for it.',
    reconsider_when: 'The platform stops using RDS for PostgreSQL.',
    uncertainty: 'Its cost has not been estimated.',
    alternatives: ['An EC2 instance managed by Puppet'],
  },
  // In the file this runs over a line break, which an assistant's quote leaves out.
  decisionQuote: 'our Puppet code that traditionally managed both PostgreSQL and MySQL',
  lesson: {
    when: 'Adding a database on RDS',
    do: 'Set up its monitoring in the same change',
    because: 'Checks written for virtual machines do not cover it.',
    exceptions: 'Throw-away databases for tests.',
  },
  lessonQuote: 'create relevant monitoring for RDS instances',
  requirement: 'Every database is configured in Terraform',
  requirementQuote: 'Terraform code would be required',
  harmlessEdit: ['Date: 2017-08-01', 'Date: 2017-08-02'],
  edit: ['managed both PostgreSQL and MySQL', 'managed nothing but MySQL'],
};
