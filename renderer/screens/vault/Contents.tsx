import { FolderOpen, Library, Plus } from 'lucide-react';
import { type ReactNode, useMemo } from 'react';
import type { NoteSummary, VaultListing } from '../../../main/features/vault/index.ts';
import { Button } from '../../components/Button.tsx';
import { Columns, Page, Section } from '../../components/Layout.tsx';
import { EmptyState } from '../../components/States.tsx';
import { Text } from '../../components/Text.tsx';
import { openVaultPage } from '../../stores/navigation.ts';
import { openDialog } from '../../stores/overlay.ts';
import { plural } from '../../text/format.ts';
import { NewNoteDialog } from './dialogs.tsx';
import { GroupLinks } from './GroupLinks.tsx';
import { findGroup } from './groups.ts';
import { NoteLine } from './NoteLine.tsx';
import { VIEWS } from './VaultList.tsx';
import { openVaultPlace } from './VaultPlace.tsx';
import { awaitsReview, NOTE_STATES } from './vocabulary.ts';

const SHOWN = 6;

function Newest({
  title,
  notes,
  aside,
}: {
  title: string;
  notes: NoteSummary[];
  aside?: ReactNode;
}): ReactNode {
  if (notes.length === 0) return null;
  return (
    <Section title={title} aside={aside}>
      <div className="card divided note-lines">
        {notes.slice(0, SHOWN).map((note) => (
          <NoteLine key={note.id} note={note} />
        ))}
      </div>
    </Section>
  );
}

/** A map of contents, worked out from the listing. It is no file, so it never goes stale or clutters the vault. */
export function Contents({ listing }: { listing: VaultListing }): ReactNode {
  const { notes, isOwn, folder } = listing;
  const recent = useMemo(
    () => notes.toSorted((a, b) => Number(a.updatedAt < b.updatedAt) - Number(a.updatedAt > b.updatedAt)),
    [notes],
  );
  if (notes.length === 0)
    return (
      <EmptyState
        icon={Library}
        title="No notes yet"
        action={
          <>
            <Button variant="primary" icon={Plus} onClick={() => openDialog(<NewNoteDialog />)}>
              Write the first note
            </Button>
            <Button icon={FolderOpen} onClick={openVaultPlace}>
              Use an existing vault
            </Button>
          </>
        }
      >
        The vault holds notes that you and your assistants share, as ordinary files that Obsidian can open
        too. Write one, or ask an assistant to “save that as a note”.
      </EmptyState>
    );
  const waiting = recent.filter(({ status }) => awaitsReview(status));
  const status = waiting.some((note) => note.status === 'unreviewed')
    ? 'unreviewed'
    : 'changed_since_accepted';
  return (
    <Page label="Map of contents">
      <div>
        <h2 className="page-title">
          <Text>{isOwn ? 'Contents' : (folder.split(/[\\/]/).at(-1) ?? folder)}</Text>
        </h2>
        <p className="muted">
          {plural(notes.length, 'note')}
          {waiting.length > 0 && `, ${waiting.length.toLocaleString()} to review`}
        </p>
      </div>
      <Columns>
        <Newest
          title="To review"
          notes={waiting}
          aside={
            waiting.length > SHOWN && (
              <button
                type="button"
                className="link small"
                onClick={() => openVaultPage({ kind: 'group', view: 'status', key: status })}
              >
                All {NOTE_STATES[status].label.toLowerCase()}
              </button>
            )
          }
        />
        <Newest title="Recently changed" notes={recent} />
      </Columns>
      {(['folders', 'types', 'tags'] as const).map((view) => {
        const groups = findGroup(listing, view, '')?.groups ?? [];
        return (
          groups.length > 0 && (
            <Section key={view} title={VIEWS[view].label}>
              <GroupLinks view={view} groups={groups} />
            </Section>
          )
        );
      })}
    </Page>
  );
}
