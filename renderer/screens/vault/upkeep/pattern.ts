import type { Upkeep } from '../../../../main/features/upkeep/index.ts';
import { call } from '../../../data/operations.ts';
import { openNote } from '../../../stores/navigation.ts';
import { currentProjectId } from '../../../stores/project.ts';
import { perform } from '../../../stores/undo.ts';
import { sentenceCase } from '../../../text/format.ts';
import { checkAgain } from './findings.ts';

type Cluster = Upkeep['clusters'][number];

/** A whole path cannot be taken for a namesake's. A name that would end a wiki link needs a Markdown one. */
function linkTo({ path, title }: Cluster['notes'][number]): string {
  const target = path.replace(/\.md$/i, '');
  const label = title.replace(/[[\]|]/g, '');
  if (/[[\]|#^]/.test(target)) return `[${label}](<${path.split('/').map(encodeURIComponent).join('/')}>)`;
  return target === label ? `[[${target}]]` : `[[${target}|${label}]]`;
}

export function startPattern({ tag, notes }: Cluster): void {
  const projectId = currentProjectId();
  const title = `${sentenceCase(tag.replace(/[/-]/g, ' ')).slice(0, 150)} pattern`;
  const text = [
    `---\ntype: pattern\ntags:\n  - ${JSON.stringify(tag)}\n---`,
    '## What keeps happening',
    '## What to do about it',
    '## Seen in',
    `${notes.map((note) => `- ${linkTo(note)}`).join('\n')}\n`,
  ].join('\n\n');
  void perform(async () => {
    const { id } = await call('note_create', { title, text }, projectId);
    await checkAgain();
    openNote(id);
    async function reverse(): Promise<void> {
      await call('note_trash', { id, trashed: true }, projectId);
      await checkAgain();
    }
    return { message: 'Started a pattern note', reverse };
  });
}
