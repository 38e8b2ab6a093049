import type { ReactNode } from 'react';
import { useStore } from 'zustand';
import { Button } from '../../../components/Button.tsx';
import { WordDiff } from '../../../components/Diff.tsx';
import { Notice } from '../../../components/Notice.tsx';
import type { Draft } from './draft.ts';
import type { Clash } from './merge.ts';

function Side({ title, clashes, side }: { title: string; clashes: Clash[]; side: keyof Clash }): ReactNode {
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it
    <section className="card padded" aria-label={title} tabIndex={0}>
      <h3>{title}</h3>
      {clashes.map((clash, index) => (
        <p key={index} className="prose" dir="auto">
          {clash[side] ? (
            <WordDiff before={clash[side === 'mine' ? 'theirs' : 'mine']} after={clash[side]} side="after" />
          ) : (
            <span className="muted">These lines were removed.</span>
          )}
        </p>
      ))}
    </section>
  );
}

/** Why the draft is not being saved, and the ways on. */
export function DraftProblem({ draft }: { draft: Draft }): ReactNode {
  const conflict = useStore(draft.store, (state) => state.conflict);
  const failure = useStore(draft.store, (state) => state.failure);
  if (conflict) {
    return (
      <div className="note-editor-problem" role="alert">
        <Notice tone="warn" title="These lines were also changed elsewhere">
          Choose what to keep here; all other changes are merged. If you leave, your text is saved as a new
          note.
        </Notice>
        <div className="note-editor-sides">
          <Side title="Yours" clashes={conflict.clashes} side="mine" />
          <Side title="Changed elsewhere" clashes={conflict.clashes} side="theirs" />
        </div>
        <div className="row wrap">
          <Button variant="primary" onClick={() => draft.choose('both')}>
            Keep both
          </Button>
          <Button onClick={() => draft.choose('mine')}>Keep mine</Button>
          <Button onClick={() => draft.choose('theirs')}>Keep the other</Button>
        </div>
      </div>
    );
  }
  return (
    failure && (
      <div className="note-editor-problem">
        <Notice
          tone="bad"
          title="Not saved. Your text is kept here."
          action={<Button onClick={() => draft.flush()}>Try again</Button>}
        >
          {failure}
        </Notice>
      </div>
    )
  );
}
