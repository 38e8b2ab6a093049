import { memo, type ReactNode, useEffect, useLayoutEffect, useMemo, useState } from 'react';
import { Anchor } from './Links.tsx';
import { type Footnote, type Lines, type Piece, splitPieces } from './outline.ts';
import { PieceText } from './PieceText.tsx';
import { useReading } from './reading.ts';
import { elementAt, showElement } from './reveal.ts';
import { useIsNear } from './useIsNear.ts';

/** Up to this many pieces are drawn in idle moments. The rest wait until they are scrolled to. */
const DRAWN_UNASKED = 60;
const LINE_HEIGHT = 25;
const LINE_LENGTH = 160;

/** A new object for each request, so that the same line can be asked for twice. */
export interface Reveal {
  line: number;
}

function estimateHeight(text: string): number {
  return LINE_HEIGHT * (text.split('\n').length + text.length / LINE_LENGTH);
}

const LazyPiece = memo(function LazyPiece({
  isDue,
  reveal,
  ...piece
}: Piece & { isDue: boolean; reveal?: Reveal }): ReactNode {
  const [ref, isNear] = useIsNear<HTMLDivElement>();
  useLayoutEffect(() => {
    if (reveal && ref.current) showElement(elementAt(ref.current, reveal.line));
  }, [reveal, ref]);
  const isDrawn = isDue || isNear;
  const height = estimateHeight(piece.text);
  return (
    <div
      ref={ref}
      className="note-piece"
      aria-busy={!isDrawn}
      style={isDrawn ? { containIntrinsicHeight: `auto ${height}px` } : { height }}
    >
      {isDrawn && <PieceText {...piece} />}
    </div>
  );
});

function Footnotes({ footnotes, noteId }: { footnotes: Footnote[]; noteId: string }): ReactNode {
  return (
    <ol className="note-footnotes" aria-label="Footnotes">
      {footnotes.map(({ key, text, line }, index) => (
        <li key={key} data-footnote={`${noteId}-${index}`}>
          <LazyPiece text={text} line={line} plain={false} isDue={false} />
          <Anchor
            className="note-link"
            aria-label="Back to the text"
            onFollow={() => showElement(document.querySelector(`[data-footnote-call="${noteId}-${index}"]`))}
          >
            ↑
          </Anchor>
        </li>
      ))}
    </ol>
  );
}

/** The note that is being read, or some lines of it. What is in view is drawn first. */
export function NoteBody({ range, reveal }: { range?: Lines; reveal?: Reveal }): ReactNode {
  const { note, outline } = useReading();
  const pieces = useMemo(() => splitPieces(outline, range), [outline, range]);
  const [drawn, setDrawn] = useState(1);
  useEffect(() => {
    if (drawn >= Math.min(pieces.length, DRAWN_UNASKED)) return;
    const request = requestIdleCallback(() => setDrawn(drawn + 1));
    return () => cancelIdleCallback(request);
  }, [drawn, pieces.length]);
  const revealed =
    reveal &&
    Math.max(
      0,
      pieces.findLastIndex(({ line }) => line <= reveal.line),
    );
  return (
    <>
      {pieces.map((piece, index) => (
        <LazyPiece
          key={index}
          {...piece}
          isDue={index < drawn || (revealed !== undefined && Math.abs(index - revealed) <= 1)}
          reveal={index === revealed ? reveal : undefined}
        />
      ))}
      {!range && outline.footnotes.length > 0 && <Footnotes footnotes={outline.footnotes} noteId={note.id} />}
    </>
  );
}
