import { type ReactNode, useState } from 'react';
import type { Backlink, NoteDetail, NoteLink, VaultListing } from '../../../../main/features/vault/index.ts';
import { Section } from '../../../components/Layout.tsx';
import { Loaded } from '../../../components/States.tsx';
import { Text } from '../../../components/Text.tsx';
import { useRead } from '../../../data/operations.ts';
import { openNote } from '../../../stores/navigation.ts';
import { plural } from '../../../text/format.ts';
import { isAttachmentName } from '../paths.ts';
import { plainLine } from '../plain-line.ts';
import { followLink } from './links.tsx';

const STEP = 50;

function Backlinks({ backlinks }: { backlinks: Backlink[] }): ReactNode {
  const [shown, setShown] = useState(STEP);
  return (
    <Section
      title="Links to this note"
      aside={<span className="count">{backlinks.length.toLocaleString()}</span>}
    >
      {backlinks.length === 0 && (
        <p className="muted">None yet. In another note, type [[ and this one’s name.</p>
      )}
      {backlinks.slice(0, shown).map(({ note, mentions }) => (
        <div key={note.id} className="backlink">
          <button type="button" className="panel-line note-line-title" onClick={() => openNote(note.id)}>
            <Text>{note.title}</Text>
          </button>
          {mentions.map(({ line, text }) => (
            <button
              key={line}
              type="button"
              className="panel-line mention"
              onClick={() => openNote(note.id, { line })}
            >
              <Text>{plainLine(text)}</Text>
            </button>
          ))}
        </div>
      ))}
      {backlinks.length > shown && (
        <button type="button" className="link" onClick={() => setShown(shown + STEP)}>
          Show more
        </button>
      )}
    </Section>
  );
}

function troubleWith({ resolved, target }: NoteLink): string | undefined {
  if (resolved.kind === 'unresolved') return isAttachmentName(target) ? 'File missing' : 'Not written yet';
  return resolved.kind === 'note' && resolved.rivals.length > 0
    ? `Could be ${plural(resolved.rivals.length + 1, 'note')}`
    : undefined;
}

export function LinksPanel({ note, listing }: { note: NoteDetail; listing: VaultListing }): ReactNode {
  const outgoing = [
    ...new Map(note.links.map((link) => [link.target, { ...link, subpath: undefined }])).values(),
  ]
    .filter(({ target, resolved }) => target !== '' && resolved.kind !== 'attachment')
    .sort((a, b) => Number(!troubleWith(a)) - Number(!troubleWith(b)));
  return (
    <>
      <Loaded query={useRead('note_backlinks', { id: note.id })}>
        {(backlinks) => <Backlinks backlinks={backlinks} />}
      </Loaded>
      <Section
        title="Links from this note"
        aside={<span className="count">{outgoing.length.toLocaleString()}</span>}
      >
        <div>
          {outgoing.length === 0 && <p className="muted">None.</p>}
          {outgoing.map((link) => {
            const trouble = troubleWith(link);
            return (
              <button
                key={link.target}
                type="button"
                className="panel-line row"
                onClick={() => followLink(link, note, listing)}
              >
                <span className="grow truncate">
                  <Text>{!trouble && 'title' in link.resolved ? link.resolved.title : link.target}</Text>
                </span>{' '}
                {trouble && <span className="link-trouble">{trouble}</span>}
              </button>
            );
          })}
        </div>
      </Section>
    </>
  );
}
