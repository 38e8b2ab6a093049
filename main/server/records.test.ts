import { afterEach, describe, expect, test, vi } from 'vitest';
import { DECISION, idsIn, LESSON, testProject } from './testing/project.ts';

const EPISODE = {
  title: 'Pricing',
  objective: 'Set a price',
  task_type: 'pricing',
  criterion: 'Client signs',
};
const OUTCOME = {
  observed: 'Paid late',
  assessment: 'bad',
  assessment_reason: 'Day 45',
  severity: 'minor',
  attribution: 'Unknown',
};
const evidence = [{ source: 'log.md' }];

function withLog() {
  const project = testProject({ 'log.md': 'What happened.' });
  const write = (kind: string, fields: object, more = {}) =>
    project.add('memory_write', { kind, fields, ...more });
  return { ...project, record: write };
}

afterEach(() => void vi.useRealTimers());

test('every kind of record is stored and read back whole', async () => {
  const project = withLog();
  const episode = await project.record('episode', EPISODE);
  const decision = await project.decide({ episode });
  const action = await project.record('action', { action: 'Sent the invoice' }, { links: [decision] });
  const others = {
    action_result: { execution_status: 'failed', summary: 'Bounced', duration_ms: 12 },
    outcome: OUTCOME,
    review: {
      target: 'billing.ts',
      revision: 'abc123',
      summary: 'One fault',
      findings: [{ location: 'line 3', issue: 'Rounds down', severity: 'major' }],
    },
    correction: { before: 'utilise', after: 'use', reason: 'Plainer', scope: 'Client letters' },
    research: { question: 'Usual terms?', findings: '30 days', gaps: 'Exports', queries: ['payment terms'] },
    follow_up: { review_after: '2031-03-04T08:00:00.000Z', owner: 'Accounts', reason: 'Check payment' },
    note: { text: 'They pay on Fridays' },
    episode_status: { status: 'settled', reason: 'Signed' },
  };
  for (const [kind, fields] of Object.entries(others)) {
    const id = await project.record(kind, fields, { links: [action], evidence, episode });
    expect(await project.view(id)).toMatchObject({
      kind,
      fields,
      status: 'unreviewed',
      episode: { id: episode },
    });
  }
  const { attached } = await project.person('record_get', { id: decision });
  expect(attached.map((record) => record.kind)).toEqual(['action', 'action_result', 'outcome', 'follow_up']);
  expect(await project.ask('memory_get', { ids: ['log.md'], view: 'links' })).toContain(
    'They pay on Fridays',
  );
});

describe('a refusal names its cause', () => {
  test.each([
    ['note', { text: 'a', colour: 'red' }, '`fields.colour` is not a known field (the fields are text)'],
    ['note', { text: '  ' }, '`fields.text` must not be empty'],
    ['note', { text: 7 }, '`fields.text` must be text'],
    ['note', { text: 'x'.repeat(4001) }, 'over the limit of 4,000 characters'],
    ['note', {}, '`fields.text` is required'],
    ['outcome', { ...OUTCOME, assessment: 'great' }, 'must be one of pending, unknown, good, bad'],
    ['outcome', { ...OUTCOME, tokens: -1 }, '`fields.tokens` must be at least 0'],
    ['outcome', OUTCOME, 'This outcome needs evidence'],
    ['correction', { before: 'a', after: 'b', reason: 'c', scope: 'd' }, 'This correction needs evidence'],
    ['action_result', { execution_status: 'failed', summary: 'x' }, 'needs an action before it'],
    ['follow_up', { review_after: '2031-03-04T09:00:00', owner: 'a', reason: 'b' }, 'with a time zone'],
    ['episode_status', { status: 'settled', reason: 'x' }, 'needs `episode`'],
    ['decision', DECISION, 'with decision_record'],
    ['constructor', {}, '`kind` must be one of note, source'],
  ])('%s %#', async (kind, fields, message) => {
    const project = withLog();
    await expect(project.record(kind, fields)).rejects.toThrow(message);
    expect((await project.call('check')).data).toMatchObject({ entries: 0 });
  });
});

test('lists, objects and numbers sent as strings are understood, and dates become UTC', async () => {
  const project = withLog();
  const id = await project.decide({
    decision: '["not a list"]',
    alternatives: '["Wait"]',
    evidence: '[{"source":"log.md","quote":null}]',
    review_after: '2031-03-04T09:00:00+01:00',
    supersedes: '',
  });
  expect((await project.view(id)).fields).toMatchObject({
    decision: '["not a list"]',
    alternatives: ['Wait'],
    review_after: '2031-03-04T08:00:00.000Z',
  });
  const note = await project.record('note', '{"text":"12"}' as never);
  expect(await project.ask('memory_get', { ids: `["${note}"]`, max_chars: '900' })).toContain('text: 12');
});

test('subjects stay apart, and a dependency across them says why', async () => {
  const project = withLog();
  const code = await project.note('Totals round down', { subject: 'code' });
  const across = (more: object) => project.note('Mention totals', { subject: 'writing', ...more });
  await expect(across({ links: [code] })).rejects.toThrow(
    'links[0] is about code and this record is about writing',
  );
  await expect(across({ evidence: [{ source: code }] })).rejects.toThrow('evidence[0] is about code');
  await expect(across({ supersedes: code })).rejects.toThrow('The superseded record is about code');
  const writing = await across({ links: [{ id: code, reason: 'The letter quotes them' }] });
  expect(idsIn(await project.ask('memory_search', { query: 'totals', subject: 'writing' }))).toEqual([
    writing,
  ]);
  expect(await project.ask('memory_context', { subject: 'code' })).not.toContain('Mention totals');

  const episode = await project.record('episode', EPISODE, { subject: 'code' });
  await expect(across({ episode })).rejects.toThrow('That episode is about code');
  expect((await project.view(await project.note('Inherits', { episode }))).subject).toBe('code');
  await expect(project.ask('lesson_propose', { ...LESSON, subject: 'code' })).rejects.toThrow(
    'needs evidence',
  );
});

test('an episode is settled and reopened in turn, and takes no new work while closed', async () => {
  const project = withLog();
  const episode = await project.record('episode', EPISODE);
  const set = (status: string) =>
    project.record('episode_status', { status, reason: 'Because' }, { episode });
  await expect(set('reopened')).rejects.toThrow('is active');
  const first = await set('settled');
  await expect(set('abandoned')).rejects.toThrow('can only be reopened');
  await expect(project.decide({ episode })).rejects.toThrow('That episode is settled');
  await set('reopened');
  await project.decide({ episode });
  expect(await set('settled')).not.toBe(first);
});

test('supersession keeps both decisions and their outcomes, in history and in the metrics', async () => {
  const project = withLog();
  const episode = await project.record('episode', EPISODE, { subject: 'research' });
  const first = await project.decide({ episode });
  await expect(project.record('outcome', OUTCOME, { links: [first], evidence })).rejects.toThrow(
    'needs an action',
  );
  await project.record('action', { action: 'Invoiced' }, { links: [first] });
  const outcome = await project.record('outcome', { ...OUTCOME, tokens: 900 }, { links: [first], evidence });
  const second = await project.decide({ decision: 'Invoice up front', supersedes: first });

  expect(await project.ask('memory_get', { ids: [second], view: 'history' })).toMatch(
    new RegExp(`${first}.*replaced by.*${outcome}.*Paid late \\(bad\\).*Invoice up front`, 's'),
  );
  expect(await project.flags(outcome)).toEqual([]);
  await expect(project.decide({ decision: 'A fork', supersedes: first })).rejects.toThrow(
    `already been replaced by [${second}]`,
  );
  expect((await project.person('overview', {})).metrics).toEqual([
    {
      taskType: 'pricing',
      subject: 'research',
      decisions: 2,
      assessments: { good: 0, bad: 1, pending: 0, unknown: 0, none: 1 },
      effort: { tokens: { total: 900, measured: 1 } },
    },
  ]);
});

test('a follow-up falls due, moves with a later one, and closes with an outcome', async () => {
  const project = withLog();
  const attention = async () => idsIn(await project.ask('memory_list', { view: 'attention' }));
  const decision = await project.decide({
    review_after: '2090-01-01T00:00:00Z',
    follow_up_owner: 'Accounts',
  });
  expect(await attention()).toEqual([]);
  vi.setSystemTime('2090-01-02');
  expect(await project.ask('memory_context')).toContain(
    'A follow-up by Accounts has been due since 2090-01-01',
  );
  const later = await project.record(
    'follow_up',
    { review_after: '2090-02-01T00:00:00Z', owner: 'Accounts', reason: 'Too early' },
    { links: [decision] },
  );
  expect(await attention()).toEqual([]);
  vi.setSystemTime('2090-02-02');
  expect(await attention()).toEqual([later]);
  await project.record('outcome', { ...OUTCOME, assessment: 'unknown' }, { links: [decision] });
  expect(await attention()).toEqual([]);
});

describe('a repeated request', () => {
  test('with a key gives the first result at any time, and refuses other content', async () => {
    const project = withLog();
    const request = {
      ...DECISION,
      request_key: 'k',
      evidence: [{ source: 'log.md', quote: 'What happened' }],
    };
    const first = await project.ask('decision_record', request);
    vi.setSystemTime(Date.now() + 86_400_000);
    await project.restart();
    expect(await project.ask('decision_record', request)).toBe(first);
    project.remove('log.md');
    expect(await project.decide(request)).toBe(idsIn(first)[0]);
    await expect(project.decide({ ...request, why: 'Other' })).rejects.toThrow(
      'already used for different content',
    );
  });

  test('without a key is the same record for ten minutes, unless it was superseded', async () => {
    const project = withLog();
    const first = await project.decide();
    expect(await project.decide()).toBe(first);
    await project.decide({ decision: 'Other', supersedes: first });
    const again = await project.decide();
    expect(again).not.toBe(first);
    vi.setSystemTime(Date.now() + 601_000);
    expect(await project.decide()).not.toBe(again);
  });

  test("with the connection's id is one record even after it was superseded", async () => {
    const project = withLog();
    const [first] = idsIn(await project.ask('decision_record', DECISION, 'request-1'));
    await project.decide({ decision: 'Other', supersedes: first });
    expect(idsIn(await project.ask('decision_record', DECISION, 'request-1'))[0]).toBe(first);
  });

  test('forty different saves sent at once are forty records', async () => {
    const project = withLog();
    expect(
      new Set(await Promise.all(Array.from({ length: 40 }, (_, n) => project.note(`Fact ${n}`)))).size,
    ).toBe(40);
  });
});
