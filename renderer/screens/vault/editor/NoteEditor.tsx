import './editor.css';
import { lazy, type ReactNode, Suspense, useEffect, useLayoutEffect, useState } from 'react';
import { useStore } from 'zustand';
import type { NoteDetail, VaultListing } from '../../../../main/features/vault/index.ts';
import { call } from '../../../data/operations.ts';
import { currentProjectId } from '../../../stores/project.ts';
import { showFailure } from '../../../stores/toasts.ts';
import type { Address } from '../markdown/address.ts';
import { type FollowedLink, resolveIn } from '../markdown/reading.ts';
import { DraftProblem } from './DraftProblem.tsx';
import { type DraftState, isUnsaved } from './draft.ts';
import { draftOf, showDraft } from './drafts.ts';

const TextEditor = lazy(() => import('./TextEditor.tsx'));

interface NoteEditorProps {
  note: NoteDetail;
  listing: VaultListing;
  at?: { line?: number };
  onOpen: (link: FollowedLink) => void;
}

function statusOf(state: DraftState): string {
  if (!isUnsaved(state)) return 'Saved';
  return state.failure || state.conflict ? 'Not saved' : 'Saving…';
}

function Editor({ note, listing, at, onOpen }: NoteEditorProps): ReactNode {
  const [draft] = useState(() => draftOf({ projectId: currentProjectId(), id: note.id }, note));
  const status = useStore(draft.store, statusOf);
  useLayoutEffect(() => showDraft(draft), [draft]);
  useEffect(() => draft.receive(note), [draft, note]);

  /** Only a saved link has been resolved. */
  async function follow({ target, subpath }: Address): Promise<void> {
    await draft.flush();
    if (isUnsaved(draft.state)) throw new Error('A link can be followed once the note is saved.');
    onOpen({ target, subpath, resolved: resolveIn(await call('note_get', { id: note.id }), target) });
  }

  return (
    <div className="note-editor">
      <DraftProblem draft={draft} />
      <Suspense>
        <TextEditor
          draft={draft}
          note={note}
          listing={listing}
          line={at?.line}
          onFollow={(address) => follow(address).catch(showFailure)}
        />
      </Suspense>
      <p className="note-editor-status">{status}</p>
    </div>
  );
}

/** The whole file as text. It saves by itself, and fills the height that it is given. */
export function NoteEditor(props: NoteEditorProps): ReactNode {
  return <Editor key={props.note.id} {...props} />;
}
