import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { parse as parseYaml } from 'yaml';
import { safeName } from '../names.ts';
import { dressedLike, plainText } from './endings.ts';
import { readFrontMatter, setProperty } from './front-matter.ts';
import { parseNote } from './parse.ts';

const parse = (text: string) => parseNote('Note.md', text);
const values = (text: string) =>
  Object.fromEntries(readFrontMatter(text).properties.map(({ name, value }) => [name, value]));

describe('properties', () => {
  test('B1: a colon in a title is written as valid YAML, and read with a warning when it was not', () => {
    const title = 'Phase 2: supplier shortlist';
    expect(parseYaml(setProperty('Body', 'title', title).split('---')[1])).toEqual({ title });
    expect(parse(`---\ntitle: ${title}\n---\n#kept`)).toMatchObject({
      title: 'Note',
      tags: ['kept'],
      warning: expect.any(String),
    });
  });

  test('B3: every value stays the text that was written', () => {
    const text =
      '---\ntitle: 2031-02-03\naliases: [0042, no]\nversion: 1.10\nup: [[Home]]\nempty:\nnested: {a: b}\n---\n';
    expect(values(text)).toEqual({
      title: '2031-02-03',
      aliases: ['0042', 'no'],
      version: '1.10',
      up: '[[Home]]',
      empty: '',
      nested: undefined,
    });
    expect(parse(text).links).toMatchObject([{ target: 'Home' }]);
  });

  const due = 'due: 2031-09-30 # agreed by phone\n';
  test.each([
    ['a flow list', "tags: ['a'] # mine\n", ['a', 'b'], "tags: ['a', b] # mine\n"],
    ['a block list', 'tags:\n    - "a" # first\n', ['a', 'b'], 'tags:\n    - "a" # first\n    - b\n'],
    ['an unindented block list', 'tags:\n- a\n- b\n', ['b'], 'tags:\n- b\n'],
    ['an emptied block list', 'tags:\n  - a\n', [], 'tags: []\n'],
    ['an empty property', 'tags:\n', ['a, b'], 'tags: ["a, b"]\n'],
    ['a text', 'tags: a # mine\n', 'no', 'tags: "no" # mine\n'],
    ['a removal', 'tags:\n  - a\n  - b\n', undefined, ''],
  ])('B4: changing %s changes only its own lines', (_name, before, value, after) => {
    expect(setProperty(`---\n${before}${due}---\nBody\n`, 'tags', value)).toBe(
      `---\n${after}${due}---\nBody\n`,
    );
  });

  test('B4: a new property is one new line, and broken YAML is never rewritten', () => {
    expect(setProperty(`---\n${due}---\nBody`, 'tags', ['a'])).toBe(`---\n${due}tags: [a]\n---\nBody`);
    expect(() => setProperty('---\nowners: [Ines, Tomas\n---\n', 'tags', ['a'])).toThrow(
      'correct them in the text first',
    );
  });

  test('any value reads back as it was set, and leaves its neighbours alone', async () => {
    const text = fc.string({ unit: fc.constantFrom(...'ab :#-[]{},"\'\n!&*é1.|>%@\\') });
    const value = fc.oneof(text, fc.array(text.filter(Boolean), { maxLength: 3 }));
    await fc.assert(
      fc.property(fc.constantFrom('', 'x: old\n', 'x:\n  - old\n', 'x: |\n  old\n'), value, (old, wanted) => {
        const changed = setProperty(`---\nfirst: 1\n${old}${due}---\nBody`, 'x', wanted);
        expect(values(changed)).toEqual({ first: '1', x: wanted, due: '2031-09-30' });
        expect(changed).toContain(due);
      }),
      { seed: 4, numRuns: 500 },
    );
  });
});

describe('links and tags', () => {
  test('B7: tags in any script, but no number, code, heading or address', () => {
    const text =
      '# Heading\n#größe #予算 #4q-plan #2031 `#ab12cd` #a/b/ [[X #y]] http://e.org/#z \\#no #GRÖßE\n';
    expect(parse(text).tags).toEqual(['größe', '予算', '4q-plan', 'a/b']);
    expect(parse('---\ntags: "one, #two"\n---\n').tags).toEqual(['one', 'two']);
  });

  test('B8: links in tables and embeds count, and links in code or comments do not', () => {
    const text = [
      '| a | [[Vendors/Birch#Terms\\|terms]] |',
      '![[quote.pdf]] [[#^abc]] [t](Old%20plan.md#Next%20steps) ![i](<my image.png>) [web](https://e.org/a.md)',
      '```\n[[Sample]]\n```\n\n    [[Indented]]\n',
      '> ~~~\n> [[Quoted]]\n> ~~~\n',
      '`[[Span]]` %% [[Comment]] %% \\[[Escaped]]\n',
      '- list\n    - [[Nested]]',
    ].join('\n');
    const { links } = parse(text);
    expect(links.map(({ target, subpath, embed }) => [target, subpath, embed])).toEqual([
      ['Vendors/Birch', 'Terms', false],
      ['quote.pdf', undefined, true],
      ['', '^abc', false],
      ['Old plan.md', 'Next steps', false],
      ['my image.png', undefined, true],
      ['Nested', undefined, false],
    ]);
    expect(links.map(({ start, end }) => decodeURI(text.slice(start, end)))).toEqual(
      links.map(({ target }) => target),
    );
  });
});

test("B5, B6: an edit keeps the file's mark and endings, mixed ones too", () => {
  expect(dressedLike('a\nnew\nb\n', '\uFEFFa\r\nb\r\n')).toBe('\uFEFFa\r\nnew\r\nb\r\n');
  const mixed = 'a\r\nb\nc\r\nd\n';
  expect(dressedLike(plainText(mixed).replace('c', 'C'), mixed)).toBe('a\r\nb\nC\r\nd\n');
});

test.each([
  ['Phase 2: supplier shortlist', 'Phase 2 - supplier shortlist'],
  ['../../etc/passwd', '-..-etc-passwd'],
  ['What now? [draft] #1', 'What now (draft) 1'],
  ['CON', 'CON_'],
  ['aux.txt', 'aux_.txt'],
  ['Ends with a dot.', 'Ends with a dot'],
  ['???', 'Untitled'],
  ['予'.repeat(200), '予'.repeat(50)],
])('%s is filed under a name that every system takes', (title, name) => expect(safeName(title)).toBe(name));
