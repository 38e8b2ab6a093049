import { Columns2, FileText, Plus, Unlink } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Upkeep } from '../../../../main/features/upkeep/index.ts';
import { Badge } from '../../../components/Badge.tsx';
import { Button } from '../../../components/Button.tsx';
import { Text } from '../../../components/Text.tsx';
import { openRecord } from '../../../records/links.ts';
import { openNote } from '../../../stores/navigation.ts';
import { plural } from '../../../text/format.ts';
import { openComparison } from './MergeDialog.tsx';
import { NoteFacts, NoteLink } from './NoteLink.tsx';
import { startPattern } from './pattern.ts';

type Props<Kind extends keyof Upkeep> = { finding: Upkeep[Kind][number] };

const CLUSTER_NOTES_SHOWN = 6;

export function Duplicate({ finding: { notes, score, reasons } }: Props<'duplicates'>): ReactNode {
  return (
    <article className="card divided upkeep-card">
      <div className="upkeep-pair">
        {notes.map((note) => (
          <div key={note.id}>
            <NoteLink note={note} />
            <NoteFacts note={note} />
          </div>
        ))}
      </div>
      <div className="row upkeep-verdict">
        <Badge tone="info">{Math.round(score * 100)}% alike</Badge>
        <span className="grow">
          <Text>{reasons.join('; ')}</Text>
        </span>
        <Button icon={Columns2} onClick={() => openComparison(notes[0].id, notes[1].id)}>
          Compare…
        </Button>
      </div>
    </article>
  );
}

export function Conflict({ finding: { note, says, against, reason } }: Props<'conflicts'>): ReactNode {
  const open = against.kind === 'note' ? openNote : openRecord;
  // A decision's title is the sentence itself.
  const isDecision = against.kind === 'record' && against.title !== 'Requirements';
  return (
    <article className="card divided upkeep-card">
      <div className="upkeep-pair">
        <div>
          <div className="muted small">This note says</div>
          <NoteLink note={note} />
          <blockquote dir="auto">
            <Text>{says}</Text>
          </blockquote>
        </div>
        <div>
          <div className="muted small">You settled</div>
          <button type="button" className="upkeep-title truncate" onClick={() => open(against.id)}>
            <Text>{isDecision ? 'A confirmed decision' : against.title}</Text>
          </button>
          <blockquote dir="auto">
            <Text>{against.says}</Text>
          </blockquote>
        </div>
      </div>
      <p className="upkeep-verdict">{reason}</p>
    </article>
  );
}

export function Cluster({ finding }: Props<'clusters'>): ReactNode {
  const { tag, notes } = finding;
  const unshown = notes.length - CLUSTER_NOTES_SHOWN;
  return (
    <article className="card divided upkeep-card">
      <ul className="padded upkeep-notes">
        {notes.slice(0, CLUSTER_NOTES_SHOWN).map((note) => (
          <li key={note.id} className="row">
            <FileText className="muted" /> <NoteLink note={note} />
          </li>
        ))}
        {unshown > 0 && <li className="muted">and {unshown.toLocaleString()} more</li>}
      </ul>
      <div className="row upkeep-verdict">
        <span className="grow">
          {plural(notes.length, 'note')} tagged{' '}
          <strong>
            #<Text>{tag}</Text>
          </strong>
        </span>
        <Button icon={Plus} onClick={() => startPattern(finding)}>
          Start a pattern note
        </Button>
      </div>
    </article>
  );
}

const PROBLEMS = {
  unresolved: { label: 'Broken', tone: 'bad', says: 'which does not exist' },
  ambiguous: { label: 'Ambiguous', tone: 'warn', says: 'which could mean more than one note' },
  no_such_heading: {
    label: 'No such place',
    tone: 'warn',
    says: 'but that note has no such heading or block',
  },
} as const;

export function BrokenLink({ finding: { note, target, problem } }: Props<'brokenLinks'>): ReactNode {
  const { label, tone, says } = PROBLEMS[problem];
  return (
    <article className="upkeep-row">
      <Unlink className="muted" />
      <div className="grow">
        <NoteLink note={note} />
        <p className="muted small">
          Links to “<Text>{target}</Text>”, {says}.
        </p>
      </div>
      <Badge tone={tone}>{label}</Badge>
    </article>
  );
}

export function Orphan({ finding: note }: Props<'orphans'>): ReactNode {
  return (
    <article className="upkeep-row">
      <FileText className="muted" />
      <div className="grow">
        <NoteLink note={note} />
        <NoteFacts note={note} />
      </div>
    </article>
  );
}
