import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { ROOT } from '../../support/sandbox.ts';
import { filesIn } from '../support/measure.ts';

const PARAGRAPHS_EACH = 5;

export interface Note {
  title: string;
  body: string;
}

/** Real prose: the paragraphs of the installed packages' Markdown files. */
function paragraphs(): string[] {
  const files = filesIn(join(ROOT, 'node_modules')).filter((file) => file.endsWith('.md'));
  const all = files.flatMap((file) => readFileSync(file, 'utf8').split(/\n{2,}/));
  return [...new Set(all)].filter((text) => /^[A-Z][^<`]{150,700}$/.test(text) && !text.includes(']('));
}

/** The same notes on every run, each with a few paragraphs, two links and a tag. */
export function makeNotes(count: number): Note[] {
  const pool = paragraphs();
  let state = 1;
  const below = (limit: number): number => {
    state = (state * 48_271) % 2_147_483_647;
    return state % limit;
  };
  return Array.from({ length: count }, (_, number) => {
    const prose = Array.from({ length: PARAGRAPHS_EACH }, () => pool[below(pool.length)]);
    const related = `See [[Note ${below(count)}]] and [[Note ${below(count)}]]. #topic/${below(200)}a`;
    return { title: `Note ${number}`, body: `# Note ${number}\n\n${[...prose, related].join('\n\n')}\n` };
  });
}

/** In one folder, as an assistant leaves them, which is the hardest case for a disk. */
export function writeNotes(folder: string, notes: Note[]): void {
  mkdirSync(folder, { recursive: true });
  for (const [number, { title, body }] of notes.entries()) {
    writeFileSync(
      join(folder, `${title}.md`),
      `---\ntype: task-note\ntags: [batch-${number % 50}]\n---\n${body}`,
    );
  }
}
