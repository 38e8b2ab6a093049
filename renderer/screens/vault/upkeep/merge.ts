import type { NoteDetail } from '../../../../main/features/vault/index.ts';
import { call } from '../../../data/operations.ts';
import { currentProjectId } from '../../../stores/project.ts';
import { perform } from '../../../stores/undo.ts';
import { checkAgain } from './findings.ts';
import { withAddition } from './merged-text.ts';

export type Fate = 'supersede' | 'trash';

function changedSince({ title }: NoteDetail): Error {
  return new Error(`“${title}” has changed since, so both notes were left as they are.`);
}

/** The text is added before the other note goes, so that a failure half way loses nothing. */
export async function merge(
  kept: NoteDetail,
  other: NoteDetail,
  addition: string,
  fate: Fate,
): Promise<void> {
  const projectId = currentProjectId();
  const merged = withAddition(kept.text, addition);

  /** The note as it is now, which must still hold this text. */
  async function holding(note: NoteDetail, text: string): Promise<NoteDetail> {
    const now = await call('note_get', { id: note.id }, projectId);
    if (now.text !== text) throw changedSince(note);
    return now;
  }

  async function rewrite(from: string, text: string): Promise<void> {
    const { id, version } = await holding(kept, from);
    if (from !== text && !(await call('note_write', { id, version, text }, projectId)).saved)
      throw changedSince(kept);
  }

  async function setAside(aside: boolean, { id, version }: NoteDetail): Promise<void> {
    if (fate === 'trash') return void (await call('note_trash', { id, trashed: aside }, projectId));
    const { verdict = 'clear', validFrom, validUntil, by } = other.verdict ?? {};
    // Accepting again would vouch for a text that the person never accepted.
    const before = {
      verdict: other.status === 'changed_since_accepted' ? 'clear' : verdict,
      validFrom,
      validUntil,
      by,
    } as const;
    const judgement = aside ? ({ verdict: 'supersede', by: kept.id } as const) : before;
    if (!(await call('note_judge', { id, version, ...judgement }, projectId)).saved)
      throw changedSince(other);
  }

  async function reverse(): Promise<void> {
    await holding(kept, merged);
    await setAside(false, await holding(other, other.text));
    await rewrite(merged, kept.text);
    await checkAgain();
  }

  const current = await holding(other, other.text);
  await rewrite(kept.text, merged);
  await setAside(true, current).catch(async (error: unknown) => {
    await rewrite(merged, kept.text);
    throw error;
  });
  await checkAgain();
  await perform(async () => ({ message: `Merged into “${kept.title}”`, reverse }));
}
