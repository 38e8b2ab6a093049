import { expect, test } from 'vitest';
import { testVault } from './testing/vault.ts';

test("B8: links resolve by Obsidian's rules, and make backlinks", async () => {
  const vault = await testVault({
    'Vendors/Birch.md': '---\naliases: [The joiner]\n---\n# Terms\n',
    'Plan.md': 'root',
    'Sub/Plan.md': 'beside',
    'A/Twin.md': 'a',
    'B/C/Twin.md': 'b',
    'files/quote.pdf': 'x',
  });
  const decision = await vault.decide();
  const targets = [
    'Vendors/Birch#Terms\\|terms',
    'BIRCH.md',
    'the joiner',
    'Plan',
    './Plan',
    'C/Twin',
    'Twin',
    'quote.pdf',
    decision,
    'Nowhere',
    '../../Plan',
  ];
  vault.edit({ 'Sub/From.md': targets.map((target) => `[[${target}]]`).join('\n') });
  const { links } = await vault.open('Sub/From.md');
  expect(
    links.map(({ resolved }) =>
      'path' in resolved ? [resolved.path, ...(resolved.rivals ?? [])].join() : resolved.kind,
    ),
  ).toEqual([
    ...Array(3).fill('Vendors/Birch.md'),
    'Plan.md',
    'Sub/Plan.md',
    'B/C/Twin.md',
    'A/Twin.md,B/C/Twin.md',
    'files/quote.pdf',
    'record',
    'unresolved',
    'unresolved',
  ]);
  const linesTo = async (id: string) =>
    (await vault.person('note_backlinks', { id })).flatMap(({ mentions }) =>
      mentions.map(({ line }) => line),
    );
  expect(await linesTo((await vault.open('Vendors/Birch.md')).id)).toEqual([1, 2, 3]);
  expect(await linesTo(decision)).toEqual([9]);
});

test('a rename updates every kind of link to the note, and nothing else', async () => {
  const from = (name: string, encoded: string) =>
    `---\nup: "[[${name}]]"\n---\r\n[[${name}#H|label]] ![[${name}#^b]] [t](${encoded}.md#h) [[Alias]] \`[[Old plan]]\` [[Old planet]]\r\n`;
  const vault = await testVault({
    'Old plan.md': '---\naliases: [Alias]\n---\n',
    'From.md': from('Old plan', 'Old%20plan'),
  });
  await vault.judgeNote('From.md', 'accept');
  const { id } = await vault.open('Old plan.md');
  expect(await vault.person('note_move', { id, title: 'New (2)' })).toMatchObject({
    relinked: 1,
    note: { id, path: 'New (2).md' },
  });
  expect(vault.read('From.md')).toBe(from('New (2)', 'New%20%282%29'));
  expect((await vault.open('From.md')).status).toBe('accepted');
});

test('a move keeps relative links, and links to a namesake, leading where they did', async () => {
  const vault = await testVault({
    'A/Note.md': '[i](./pic.png) [[Other]]',
    'A/pic.png': 'x',
    'B/Other.md': 'other',
    'From.md': '[[Note]] [[Other]] [n](A/Note.md)',
  });
  const leads = async (file: string) =>
    (await vault.open(file)).links.map(({ resolved }) => [resolved.id ?? resolved.path, resolved.rivals]);
  const before = [await leads('From.md'), await leads('A/Note.md')];
  const { id } = await vault.open('A/Note.md');
  await vault.person('note_move', { id, title: 'Other', folder: 'C/D' });
  expect([await leads('From.md'), await leads('C/D/Other.md')]).toEqual(before);
  await expect(vault.person('note_move', { id, title: 'OTHER', folder: 'B' })).rejects.toThrow(
    'has that name',
  );
  await expect(vault.person('note_move', { id, folder: '.hidden' })).rejects.toThrow('cannot have that name');
  expect((await vault.person('note_move', { id, title: 'other' })).note.path).toBe('C/D/other.md');
  expect(await vault.paths()).toEqual(['B/Other.md', 'C/D/other.md', 'From.md']);
});

test('the graph reaches as deep as asked, in both directions', async () => {
  const vault = await testVault({
    'a.md': '[[b]]',
    'b.md': '[[c]] [[nowhere]]',
    'c.md': '[[d]]',
    'd.md': '',
  });
  const { id } = await vault.open('b.md');
  const titles = async (depth: number) =>
    (await vault.person('note_graph', { id, depth })).nodes.map(({ title }) => title).sort();
  expect(await titles(1)).toEqual(['a', 'b', 'c', 'nowhere']);
  expect(await titles(2)).toEqual(['a', 'b', 'c', 'd', 'nowhere']);
});

test('upkeep suggests duplicates, conflicts, clusters, broken links and orphans', async () => {
  const text =
    'The supplier delivers oak panels to the harbour site every second Tuesday, and invoices at the end of each month.';
  const incident = (n: number) =>
    `---\ntype: incident\ntags: [late]\n---\n[[Limits]] ${['Rain', 'Strike', 'Frost'][n]}`;
  const vault = await testVault({
    'Delivery.md': `${text} [[Limits#Nothing]]`,
    'Supplier.md': `${text} Ask for ash too. [[Gone]] [[Limits#the rules]]`,
    'Limits.md':
      '---\ntype: constraint\n---\n# The rules!\nThe reopening budget is capped at 180,000. Visitors may bring dogs inside.',
    'Alone.md': 'We think the reopening budget is capped at 200,000 now.',
    'Dogs.md':
      'Visitors may not bring dogs inside. [[Limits]] We know the budget for reopening is 180,000, capped.',
    ...Object.fromEntries([0, 1, 2].map((n) => [`Incident ${'ABC'[n]}.md`, incident(n)])),
  });
  expect((await vault.person('vault_upkeep', {})).conflicts).toEqual([]);
  await vault.judgeNote('Limits.md', 'accept');
  const upkeep = await vault.person('vault_upkeep', {});
  expect(upkeep.duplicates.map(({ notes }) => notes.map(({ title }) => title).sort())).toEqual([
    ['Delivery', 'Supplier'],
  ]);
  expect(upkeep.conflicts.map(({ note, reason }) => [note.title, reason.split(', and ')[1]])).toEqual([
    ['Alone', 'give different figures.'],
    ['Dogs', 'one of them says no.'],
  ]);
  expect(upkeep.clusters).toMatchObject([{ tag: 'late', notes: { length: 3 } }]);
  expect(upkeep.brokenLinks.map(({ target, problem }) => [target, problem]).sort()).toEqual([
    ['Gone', 'unresolved'],
    ['Limits#Nothing', 'no_such_heading'],
  ]);
  expect(upkeep.orphans.map(({ title }) => title)).toEqual(['Alone']);
  expect(await vault.ask('memory_list', { view: 'duplicates' })).toMatch(
    /Score 0\.\d\d: \d+% of the wording is shared/,
  );
});

test("a rename keeps properties valid, reaches rarer kinds of link, and captures no other note's", async () => {
  const vault = await testVault({
    'a/Old.md': '![[pic.png]]',
    'a/pic.png': 'a',
    'b/pic.png': 'b',
    'Other.md': "---\naliases: [Bob's\u3000plan, Bob's plan]\n---\n",
    'From.md':
      "---\nup: '[[Old]]'\ntags: [kept]\n---\n[![i](Old.md)](https://e.org) [[Bob's plan]]\n\n[1]: Old.md\n",
  });
  const leads = async (file: string) =>
    (await vault.open(file)).links.map(({ resolved }) => resolved.id ?? resolved.path);
  const before = [await leads('From.md'), await leads('a/Old.md')];
  expect(before[0]).toHaveLength(4);
  const { id } = await vault.open('a/Old.md');
  await vault.person('note_move', { id, title: "Bob's plan", folder: 'b' });
  expect([await leads('From.md'), await leads("b/Bob's plan.md")]).toEqual(before);
  expect((await vault.open('From.md')).tags).toEqual(['kept']);
});
