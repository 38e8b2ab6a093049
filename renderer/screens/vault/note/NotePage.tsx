import './note-page.css';
import { type ReactNode, useLayoutEffect, useRef, useSyncExternalStore } from 'react';
import type { NoteDetail, VaultListing } from '../../../../main/features/vault/index.ts';
import { Loaded } from '../../../components/States.tsx';
import { useRead } from '../../../data/operations.ts';
import type { VaultPage } from '../../../stores/navigation.ts';
import { writeText } from '../actions.ts';
import { NoteEditor } from '../editor/NoteEditor.tsx';
import { useEditing, useLayout } from '../layout.ts';
import { NoteReader } from '../markdown/NoteReader.tsx';
import { followLink, openTag } from './links.tsx';
import { NoteHeader } from './NoteHeader.tsx';
import { NoteNotices } from './NoteNotices.tsx';
import { SidePanel } from './SidePanel.tsx';

const WIDE = matchMedia('(min-width: 1180px)');

function watchWidth(listener: () => void): () => void {
  WIDE.addEventListener('change', listener);
  return () => WIDE.removeEventListener('change', listener);
}

type Visit = Extract<VaultPage, { kind: 'note' }>;

/** How far each visit had scrolled, so that Back returns to the very place. */
const scrolled = new WeakMap<Visit, number>();

function ReadingView({ visit, children }: { visit?: Visit; children: ReactNode }): ReactNode {
  const scroller = useRef<HTMLElement>(null);
  useLayoutEffect(() => {
    const top = visit && scrolled.get(visit);
    if (top !== undefined) scroller.current?.scrollTo({ top });
  }, [visit]);
  return (
    <section
      ref={scroller}
      className="page"
      aria-label="Reading view"
      // biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it
      tabIndex={0}
      onScroll={(event) => visit && scrolled.set(visit, event.currentTarget.scrollTop)}
    >
      {children}
    </section>
  );
}

function Note({
  note,
  visit,
  listing,
}: {
  note: NoteDetail;
  visit?: Visit;
  listing: VaultListing;
}): ReactNode {
  const at = visit?.at;
  const changeable = !note.trashed && listing.available;
  const writable = changeable && note.editable;
  const editing = useEditing(({ id }) => id === note.id) && writable;
  const isWide = useSyncExternalStore(watchWidth, () => WIDE.matches);
  const panelOpen = useLayout((layout) => layout.panelOpen ?? isWide);
  const onOpen = (link: Parameters<typeof followLink>[0]): void => followLink(link, note, listing);
  return (
    <section className="fill" aria-label="Note">
      <NoteHeader
        key={note.id}
        note={note}
        listing={listing}
        changeable={changeable}
        editing={editing}
        panelOpen={panelOpen}
      />
      <div className="note-columns">
        <div key={note.id} className="fill">
          {editing ? (
            <NoteEditor note={note} listing={listing} at={at} onOpen={onOpen} />
          ) : (
            <ReadingView visit={visit}>
              <NoteNotices note={note} listing={listing} />
              <div className="note-sheet">
                <NoteReader
                  note={note}
                  at={at}
                  onOpen={onOpen}
                  onTag={openTag}
                  onChangeText={writable ? (text) => writeText(note, text) : undefined}
                />
              </div>
            </ReadingView>
          )}
        </div>
        {panelOpen && <SidePanel note={note} listing={listing} writable={writable} />}
      </div>
    </section>
  );
}

export function NotePage({ visit, listing }: { visit: Visit; listing: VaultListing }): ReactNode {
  // The last note stays in view until the next arrives, and must not scroll to the next one's place.
  return (
    <Loaded query={useRead('note_get', { id: visit.id })}>
      {(note) => <Note note={note} visit={note.id === visit.id ? visit : undefined} listing={listing} />}
    </Loaded>
  );
}
