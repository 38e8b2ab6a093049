import './note.css';
import { type ReactNode, useLayoutEffect, useMemo, useRef, useState } from 'react';
import type { NoteDetail } from '../../../../main/features/vault/index.ts';
import { showToast } from '../../../stores/toasts.ts';
import { NoteBody, type Reveal } from './NoteBody.tsx';
import { findPlace, type Outline } from './outline.ts';
import { type FollowedLink, outlineOf, type Reading, ReadingContext } from './reading.ts';
import { toggleTask } from './tasks.ts';

interface NoteReaderProps {
  note: NoteDetail;
  at?: { line?: number; subpath?: string };
  onOpen: (link: FollowedLink) => void;
  onTag: (tag: string) => void;
  /** Without it, tasks cannot be ticked. */
  onChangeText?: (wholeText: string) => void;
}

function lineOf(outline: Outline, subpath: string): number | undefined {
  const place = findPlace(outline, subpath);
  if (!place) showToast(`This note has no ${subpath.startsWith('^') ? 'block' : 'heading'} “${subpath}”.`);
  return place?.start;
}

function Reader(props: NoteReaderProps): ReactNode {
  const { note, at } = props;
  const outline = outlineOf(note);
  const [reveal, setReveal] = useState<Reveal>();
  // Kept aside, so that new callbacks do not redraw every link and an edit does not scroll the note again.
  const latest = useRef({ ...props, outline });
  useLayoutEffect(() => {
    latest.current = { ...props, outline };
  });
  useLayoutEffect(() => {
    const line = at?.subpath ? lineOf(latest.current.outline, at.subpath) : at?.line;
    if (line) setReveal({ line });
  }, [at]);

  const canChange = props.onChangeText !== undefined && note.editable && !note.trashed;
  const reading = useMemo(
    (): Reading => ({
      note,
      outline,
      trail: [`${note.id}#`],
      Body: NoteBody,
      open(link) {
        const isHere = link.resolved.kind === 'note' && link.resolved.id === note.id;
        // The address would not change, so nothing else would scroll back to it.
        const isAsked = isHere && link.subpath === latest.current.at?.subpath;
        const line = isAsked && link.subpath && lineOf(outline, link.subpath);
        if (line) setReveal({ line });
        else latest.current.onOpen(link);
      },
      openTag: (tag) => latest.current.onTag(tag),
      toggleTask: canChange
        ? (line) => latest.current.onChangeText?.(toggleTask(note.text, line))
        : undefined,
    }),
    [note, outline, canChange],
  );
  return (
    <article className="markdown note-text" aria-label="Note text">
      <ReadingContext value={reading}>
        <NoteBody reveal={reveal} />
      </ReadingContext>
    </article>
  );
}

/** A note as Obsidian's reading view shows it. Nothing in it runs, and nothing loads from outside the vault. */
export function NoteReader(props: NoteReaderProps): ReactNode {
  return <Reader key={props.note.id} {...props} />;
}
