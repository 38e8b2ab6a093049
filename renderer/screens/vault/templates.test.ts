import { expect, test } from 'vitest';
import { recordDraft } from './record-draft.ts';
import { fillTemplate, templatesOf } from './templates.ts';

const TEMPLATES = templatesOf(undefined).filter((template) => 'text' in template);

test('each of the twenty types sets its type, and keeps its description out of the note', () => {
  expect(TEMPLATES).toHaveLength(20);
  for (const { key, text, description } of TEMPLATES) {
    expect(text).toMatch(new RegExp(`^---\ntype: ${key}\n---\n(## |$)`));
    expect(description).toMatch(/\.$/);
  }
});

test('a title is put in as it is', () => {
  expect(fillTemplate('{{title}} {{date}} {{time}}', '$& {{date}}', new Date(2030, 0, 2, 23, 5))).toBe(
    '$& {{date}} 2030-01-02 23:05',
  );
});

test('the decision template fills the decision record', () => {
  const text = TEMPLATES.find(({ key }) => key === 'decision')?.text.replace(/^## (.*)$/gm, '$&\n- $1') ?? '';
  const headings = text
    .split('\n')
    .flatMap((line, index) =>
      line.startsWith('## ') ? { level: 2, text: line.slice(3), line: index + 1 } : [],
    );
  expect(recordDraft({ title: 'Title', text, bodyStart: 0, headings }, 'decision')).toEqual({
    decision: '- Decision',
    why: '- Why',
    expected: '- What we expect',
    reconsider_when: '- Reconsider when',
    uncertainty: '',
    alternatives: ['Alternatives'],
  });
});
