import { visit } from 'unist-util-visit';
import { expect, test } from 'vitest';
import { readImageLabel } from './address.ts';
import { findPlace, readOutline, splitPieces } from './outline.ts';
import { toggleTask } from './tasks.ts';
import { pieceTree, withDefinitions } from './tree.ts';

function drawn(text, subpath) {
  const outline = readOutline(text, 0);
  const pieces = splitPieces(outline, subpath && findPlace(outline, subpath));
  return {
    type: 'root',
    children: pieces.map((piece) => pieceTree(withDefinitions(piece.text, outline), piece.line)),
  };
}

function wordsOf(node) {
  return node.value ?? node.children.map(wordsOf).join('');
}

const shown = (text, subpath) => wordsOf(drawn(text, subpath)).replace(/\s+/g, ' ').trim();

function all(text, tagName) {
  const found = [];
  visit(drawn(text), { tagName }, (node) => void found.push({ ...node.properties, text: wordsOf(node) }));
  return found;
}

test('B7: tags are not English only, and not in code, numbers, addresses or escapes', () => {
  const text = '#größe #予算 #4q-plan #2031 `#ab12cd` \\#no a#b [[A #b]] #a_b_/c/ #🌱\n\n```\n#code\n```';
  expect(all(text, 'note-tag').map(({ name }) => name)).toEqual(['größe', '予算', '4q-plan', 'a_b_/c', '🌱']);
});

test('B8: a link in a table keeps its target, and one in code is none', () => {
  const text = '| a |\n|-|\n| [[Vendors/Birch#Terms\\|terms]] |\n\n![[quote.pdf]] `[[Sample]]` [[a_b_ *c*]]';
  expect(all(text, 'note-link')).toMatchObject([
    { target: 'Vendors/Birch', subpath: 'Terms', text: 'terms' },
    { target: 'a_b_ *c*' },
  ]);
  expect(all(text, 'note-embed')).toMatchObject([{ target: 'quote.pdf' }]);
});

test.each(['', '\n\n<kbd>K</kbd>'])('B9: callouts have titles, fold and nest %j', (html) => {
  const text = `> [!question] Is it **free**?\n> Ask.\n> > [!TIP]-\n> > Early.\n\n> Plain${html}`;
  expect(all(text, 'note-callout-title')).toMatchObject([
    { kind: 'question', text: 'Is it free?' },
    { kind: 'tip', fold: '-', text: 'Tip' },
  ]);
  expect(all(text, 'blockquote')).toHaveLength(1);
});

test('comments and block ids are hidden, except in code', () => {
  expect(shown('a %%b%% c ^id\n\n%%\n# d\n\ne\n%%\n<!-- f -->\n`%%g%%` 2^3')).toBe('a c %%g%% 2^3');
  expect(all('> [!note]\n> %%\n> a\n> %%\n> b', 'note-callout')[0].text).toContain('b');
});

test('highlights, line breaks, formulas and bold beside CJK punctuation', () => {
  expect(all('==a **b**== c == d', 'mark')).toEqual([{ text: 'a b' }]);
  expect(all('a\nb', 'br')).toHaveLength(1);
  expect(all('**注意：**这里', 'strong')).toHaveLength(1);
  expect(all('$5 and $10\n\n$a_1$\n\n$$\nb\n\n- c\n$$', 'note-formula').map(({ source }) => source)).toEqual([
    '$a_1$',
    '$$ b  - c $$',
  ]);
});

test('each task knows its line, and ticking changes one character', () => {
  const text = '%%\nx\n%%\n- [ ] a [ ] b\n\t- [/] c\n\n> 1. [x] d\n\n- [y](z)\n\n[ ] e';
  expect(all(text, 'note-task').map(({ mark, line }) => [mark, line])).toEqual([
    [' ', '4'],
    ['/', '5'],
    ['x', '7'],
  ]);
  expect(toggleTask(text, 4)).toBe(text.replace('[ ] a', '[x] a'));
  expect(toggleTask(text, 5)).toBe(text.replace('[/]', '[ ]'));
  expect(toggleTask(text, 7)).toBe(text.replace('[x]', '[ ]'));
});

test('HTML that could run, load or style stays text or loses its attributes', () => {
  const text =
    '<script>go()</script>\n\n<note-task line="1"></note-task> <b style="color:red" onclick="go()" id="root">b</b> <date>';
  expect(shown(text)).toBe('<note-task line="1"></note-task> b <date>');
  expect(all(text, 'note-code')).toMatchObject([{ source: '<script>go()</script>' }]);
  expect(all(text, 'b')).toEqual([{ text: 'b' }]);
});

test('footnotes and link definitions reach across pieces', () => {
  const text = `a[^z] b^[inline] [site] c[^y]\n\n${'Filler.\n\n'.repeat(600)}[^y]: Why\n[^z]: Zed\n    more\n\n[site]: https://example.com`;
  expect(readOutline(text, 0).footnotes.map((note) => note.text)).toEqual(['Zed\nmore', 'inline', 'Why']);
  expect(all(text, 'note-footnote').map(({ name }) => name)).toEqual(['z', '^[inline]', 'y']);
  expect(all(text, 'a')).toMatchObject([{ href: 'https://example.com' }]);
  expect(shown(text)).not.toContain('Zed');
});

test('a heading or block stands for its own lines', () => {
  const text = '# A\n## Terms: new\none\n### Sub\ntwo\n## B\n### Sub\nthree ^p\n\n- x\n\t- y ^i\n\n> q\n\n^q';
  expect(shown(text, 'terms new')).toBe('Terms: new one Sub two');
  expect(shown(text, 'B#Sub')).toBe('Sub three x y q');
  expect(['^p', '^i', '^q'].map((id) => shown(text, id))).toEqual(['three', 'y', 'q']);
  expect(findPlace(readOutline(text, 0), 'Missing')).toBeUndefined();
});

test('a long list or table is cut into small pieces and loses no row', () => {
  const list = '- [ ] A task of some length\n'.repeat(2000);
  const table = `| a |\n|-|\n${'| A row of some length |\n'.repeat(2000)}`;
  for (const text of [list, table, 'word '.repeat(20_000)])
    expect(splitPieces(readOutline(text, 0)).every((piece) => piece.text.length < 16_000)).toBe(true);
  expect(all(list, 'note-task').at(-1).line).toBe('2000');
  const code = splitPieces(readOutline(`\`\`\`\n${list}\`\`\``, 0));
  expect(code.map((piece) => piece.text).join('')).toBe(list.trimEnd());
  expect(all(table, 'td')).toHaveLength(2000);
});

test('an image label may end in a size', () => {
  expect(['300', 'Plan|300x200', 'Plan 2'].map(readImageLabel)).toEqual([
    { alt: '', width: 300 },
    { alt: 'Plan', width: 300, height: 200 },
    { alt: 'Plan 2' },
  ]);
});
