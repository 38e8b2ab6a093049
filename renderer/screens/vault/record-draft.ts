import type { NoteDetail } from '../../../main/features/vault/index.ts';
import type { Draft } from '../../records/FieldsForm.tsx';

/** The fields that a note fills, each from the first heading that fits. */
const HEADINGS = {
  lesson: {
    when: /^when\b/i,
    do: /^(do|what to do|lesson)\b/i,
    because: /^(because|why)\b/i,
    exceptions: /^exceptions?\b/i,
  },
  decision: {
    decision: /^decision\b/i,
    why: /^(why|because|reasons?|rationale)\b/i,
    expected: /^(what we expect|expected|consequences)\b/i,
    reconsider_when: /^reconsider\b/i,
    uncertainty: /^(what is uncertain|uncertaint)/i,
    alternatives: /^(alternatives|options)\b/i,
  },
};

export type RecordableType = keyof typeof HEADINGS;

export function recordKindOf(type: string | undefined): RecordableType | undefined {
  return type === 'lesson' || type === 'decision' ? type : undefined;
}

type Source = Pick<NoteDetail, 'title' | 'text' | 'bodyStart' | 'headings'>;

function sectionOf({ text, headings }: Source, name: RegExp): string {
  const heading = headings.find((each) => name.test(each.text));
  if (!heading) return '';
  const next = headings.find(({ line, level }) => line > heading.line && level <= heading.level);
  return text
    .split('\n')
    .slice(heading.line, next && next.line - 1)
    .join('\n')
    .trim();
}

export function recordDraft(note: Source, kind: RecordableType): Draft {
  const draft: Draft = {};
  for (const [field, name] of Object.entries(HEADINGS[kind])) {
    const section = sectionOf(note, name);
    draft[field] =
      field === 'alternatives'
        ? section
            .split(/^(?:[-*+]|\d+[.)]) /m)
            .map((item) => item.trim())
            .filter(Boolean)
        : section;
  }
  const [headline, reason] = kind === 'lesson' ? ['do', 'because'] : ['decision', 'why'];
  draft[headline] ||= note.title;
  if (note.headings.length === 0) draft[reason] = note.text.slice(note.bodyStart).trim();
  return draft;
}
