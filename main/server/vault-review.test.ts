import fs from 'node:fs';
import { expect, test } from 'vitest';
import { idsIn } from './testing/project.ts';
import { testVault } from './testing/vault.ts';

test("an assistant's note is usable at once, unreviewed, and not in the Inbox", async () => {
  const vault = await testVault();
  const first = await vault.save('Phase 2: shortlist', 'The kiln', {
    tags: '["#a b"]',
    type: 'Known mistake',
  });
  expect(await vault.save('Phase 2: shortlist', 'The kiln', { tags: ['#a b'], type: 'Known mistake' })).toBe(
    first,
  );
  expect(vault.read('Phase 2 - shortlist.md')).toBe(
    '---\ntitle: "Phase 2: shortlist"\ntype: known-mistake\ntags: [a-b]\n---\nThe kiln',
  );
  expect(await vault.ask('memory_search', { query: 'kiln', kinds: ['note'] })).toContain('unreviewed');
  expect([await vault.person('inbox_list', {}), await vault.person('note_proposals', {})]).toEqual([[], []]);

  await vault.save('Phase 2 - shortlist', 'Another note');
  await vault.save('Phase 2: shortlist', 'New', { id: idsIn(first)[0], base_version: 1 });
  expect(vault.read('Phase 2 - shortlist.md')).toMatch(/tags: \[a-b\]\n---\nNew$/);
  expect(await vault.paths()).toHaveLength(2);
});

test('C8: a stale save is refused with the current text, and every version is kept', async () => {
  const vault = await testVault();
  const [id] = idsIn(await vault.save('Risks', 'Rain\n'));
  fs.appendFileSync(vault.file('Risks.md'), 'Frost\n');
  for (const more of [{ id, base_version: 1 }, { id }, {}]) {
    await expect(vault.save('Risks', 'Rain, heavy\n', more)).rejects.toThrow(
      /base_version=2.*\nRain\nFrost\n$/s,
    );
  }
  await expect(vault.save('RISKS', 'Other')).rejects.toThrow('a note with this title exists');
  expect(await vault.person('note_write', { id, version: 1, text: 'Mine' })).toMatchObject({
    saved: false,
    note: { text: 'Rain\nFrost\n' },
  });

  await vault.save('Risks', 'Rain\nFrost\nWind\n', { id, base_version: 2 });
  const history = await vault.person('note_history', { id });
  await vault.person('note_restore_version', { id, version: 3, versionId: history[1].id });
  expect(await vault.open('Risks.md')).toMatchObject({ version: 4, text: 'Rain\nFrost\n' });
  expect(await vault.person('note_version_text', { id, versionId: history[0].id })).toBe(
    'Rain\nFrost\nWind\n',
  );
});

test('acceptance is for the exact text and its dates', async () => {
  const vault = await testVault({ 'a.md': 'The kiln is hot', 'b.md': 'Newer' });
  await vault.judgeNote('a.md', 'accept');
  expect(await vault.ask('memory_context')).toMatch(/accepted: a.md\n.*kiln/);
  vault.edit({ 'a.md': '---\nstatus: accepted\n---\nThe kiln is cold' });
  expect((await vault.open('a.md')).status).toBe('changed_since_accepted');
  expect(await vault.ask('memory_context')).not.toContain('kiln');
  vault.edit({ 'a.md': 'The kiln is hot' });
  expect((await vault.open('a.md')).status).toBe('accepted');

  expect((await vault.judgeNote('a.md', 'accept', { validFrom: '2999-01-01' })).status).toBe('not_yet_valid');
  expect((await vault.judgeNote('a.md', 'accept', { validUntil: '2001-01-01' })).status).toBe('expired');
  const [a, b] = [await vault.open('a.md'), await vault.open('b.md')];
  await vault.judgeNote('a.md', 'supersede', { by: b.id });
  expect(await vault.ask('memory_get', { ids: [a.id] })).toContain(
    `superseded, do not follow: a.md · see [${b.id}]`,
  );
  expect(await vault.ask('memory_context', { query: 'kiln' })).not.toContain('kiln is');
  await expect(vault.judgeNote('b.md', 'supersede', { by: a.id })).rejects.toThrow('one that it supersedes');
  expect((await vault.person('note_judge', { id: a.id, version: 1, verdict: 'accept' })).saved).toBe(false);
});

test("an assistant's change to what the person wrote or accepted waits for them", async () => {
  const vault = await testVault({ 'Mine.md': 'My words' });
  await vault.save('Theirs', 'Accepted words');
  await vault.judgeNote('Theirs.md', 'accept');
  for (const title of ['Mine', 'Theirs']) {
    const { id, text, status } = await vault.open(`${title}.md`);
    const propose = () => vault.save(title, 'Replaced', { id, base_version: 1 });
    await expect(vault.save(title, '', { id, trash: true })).rejects.toThrow('only they can delete it');
    expect(await propose()).toContain('waits in their Inbox');
    const [proposal] = await vault.person('note_proposals', {});
    expect([vault.read(`${title}.md`), proposal.before, proposal.after]).toEqual([text, text, 'Replaced']);

    const answer = (state) => vault.person('note_proposal_answer', { id: proposal.id, state });
    await answer('declined');
    expect(await propose()).toContain('declined this very change');
    await answer('accepted');
    expect(await vault.open(`${title}.md`)).toMatchObject({ text: 'Replaced', status: 'accepted' });
    await answer('waiting');
    expect(await vault.open(`${title}.md`)).toMatchObject({ text, status });
    vault.edit({ [`${title}.md`]: 'Edited meanwhile' });
    await expect(answer('accepted')).rejects.toThrow('has changed since');
    await answer('declined');
  }
});

test('a deleted note leaves a tombstone that only the person can lift', async () => {
  const vault = await testVault();
  const [id] = idsIn(await vault.save('Junk', 'Weekly calls'));
  await vault.person('note_trash', { id, trashed: true });
  await expect(vault.save('junk', 'WEEKLY calls!')).rejects.toThrow('The person deleted this note');
  await expect(vault.save('Junk', 'x', { id, base_version: 1 })).rejects.toThrow(
    'only the person can bring it back',
  );
  await expect(vault.ask('memory_get', { ids: [id] })).rejects.toThrow('Nothing in this project');
  expect(await vault.ask('memory_search', { query: 'weekly' })).toContain('Nothing matches');

  const [other] = idsIn(await vault.save('Junk', 'Something else'));
  expect((await vault.person('note_trash', { id, trashed: false })).path).toBe('Junk 2.md');
  expect(await vault.save('Junk', '', { id: other, trash: true })).toContain('is in the trash');
  expect(fs.readdirSync(vault.root)).toEqual(['Junk 2.md']);
});

test('a note becomes a record only when the person makes it one', async () => {
  const vault = await testVault();
  const [id] = idsIn(await vault.save('Short papers', 'Keep it short', { type: 'lesson' }));
  expect(await vault.ask('memory_context', { query: 'short' })).toMatch(
    /^(?!.*Lessons that).*only a note, not a ledger record/s,
  );
  const fields = { when: 'Writing', do: 'Keep it short', because: 'Unread', exceptions: 'Accounts' };
  const record = await vault.person('note_to_record', { id, kind: 'lesson', fields });
  expect(await vault.view(record.id)).toMatchObject({ status: 'accepted', fields });
  expect((await vault.open('Short papers.md')).records).toMatchObject([{ id: record.id }]);
});

test('a withheld note in a vault inside the project reaches no assistant', async () => {
  const secret = 'Private/zebrafish.md';
  const text = 'The fee for the zebrafish is high and rising every year [[Open]]';
  const vault = await testVault(
    { [secret]: text, 'Private/zebrafish 2.md': text, 'Fees.md': text, 'Open.md': 'The fee [[Fees]]' },
    'Notes',
  );
  const ids = (await vault.list()).notes.map(({ id }) => id);
  await vault.judgeNote(secret, 'accept');
  await vault.save('zebrafish', 'Other', { id: (await vault.open(secret)).id, base_version: 1 });
  await vault.ask('journal_write', { type: 'handoff', title: 'Fee', files: [`Notes/${secret}`] });
  for (const path of ['Notes/Private', 'Notes/Fees.md'])
    await vault.person('withhold', { path, withheld: true });

  const calls: [string, object][] = [
    ['memory_context', {}],
    ['memory_context', { query: 'fee' }],
    ['memory_search', { query: 'fee zebrafish', status: 'any' }],
    ['note_save', { title: 'Fees', content: 'x' }],
    ...['notes', 'duplicates', 'pending', 'journal', 'standup', 'history'].map((view) => [
      'memory_list',
      { view },
    ]),
    ...ids.flatMap((id) => [
      ...['record', 'history', 'links'].map((view) => ['memory_get', { ids: [id], view }]),
      ['note_save', { title: 'x', content: 'x', id, base_version: 0 }],
    ]),
  ];
  for (const [name, args] of calls)
    expect(await vault.ask(name, args).catch(String), name).not.toMatch(/zebrafish/);
});

test("an assistant can neither comment out the person's words nor take over the links to their note", async () => {
  const vault = await testVault({
    'Policy/Rates.md': '---\naliases: [Fees]\n---\nNever discount.',
    'Home.md': '![[Rates]] [[Fees]]',
  });
  const { id } = await vault.open('Policy/Rates.md');
  expect(
    await vault.save('Rates', '%%\nNever discount.\n%%\nAlways discount.', { id, base_version: 1 }),
  ).toContain('waits in');
  await expect(vault.save('Rates', 'Mine')).rejects.toThrow(`id=${id}`);
  await vault.save('Fees', 'Mine');
  expect((await vault.open('Home.md')).links).toMatchObject([{ resolved: { id } }, { resolved: { id } }]);
});

test('a withheld note stays withheld through whatever the person does to it in the app', async () => {
  const vault = await testVault({ 'Pay.md': 'zebrafish', 'Private/Bonus.md': 'zebrafish' }, 'Notes');
  for (const path of ['Notes/Pay.md', 'Notes/Private'])
    await vault.person('withhold', { path, withheld: true });
  const [{ id }, bonus] = [await vault.open('Pay.md'), await vault.open('Private/Bonus.md')];
  const steps = [
    () => vault.person('note_write', { id, version: 1, text: 'zebrafish, more' }),
    () => fs.renameSync(vault.file('Pay.md'), vault.file('Wage.md')),
    () => vault.person('note_move', { id, title: 'Pay: 2026' }),
    () => vault.person('note_move', { id: bonus.id, folder: '' }),
    () => vault.person('note_trash', { id, trashed: true }),
    () => vault.person('note_create', { title: 'Pay: 2026' }),
    () => vault.person('note_trash', { id, trashed: false }),
    () => vault.choose(undefined, 'bring'),
  ];
  for (const step of steps) {
    await step();
    await vault.list();
    expect(await vault.ask('memory_search', { query: 'zebrafish' }), String(step)).toContain(
      'Nothing matches',
    );
  }
});
