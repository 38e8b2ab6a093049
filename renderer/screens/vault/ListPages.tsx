import { Trash2, Undo2 } from 'lucide-react';
import type { ReactNode } from 'react';
import type { VaultListing } from '../../../main/features/vault/index.ts';
import { Button } from '../../components/Button.tsx';
import { EmptyState, Loaded } from '../../components/States.tsx';
import { Text } from '../../components/Text.tsx';
import { VirtualFlow } from '../../components/VirtualFlow.tsx';
import { useRead } from '../../data/operations.ts';
import type { VaultView } from '../../stores/navigation.ts';
import { plural } from '../../text/format.ts';
import { setTrashed } from './actions.ts';
import { GroupLinks } from './GroupLinks.tsx';
import { findGroup } from './groups.ts';
import { NoteLine } from './NoteLine.tsx';
import { VIEWS } from './VaultList.tsx';

const LINE_HEIGHT = 54;

function Heading({
  title,
  about,
  children,
}: {
  title: string;
  about: string;
  children?: ReactNode;
}): ReactNode {
  return (
    <div className="list-page-heading">
      <div className="stack">
        <div>
          <h2 className="page-title">
            <Text>{title}</Text>
          </h2>
          <p className="muted">{about}</p>
        </div>
        {children}
      </div>
    </div>
  );
}

/** Every note in one folder, or with one tag, type or status. */
export function GroupPage({
  view,
  name,
  listing,
}: {
  view: VaultView;
  name: string;
  listing: VaultListing;
}): ReactNode {
  const group = findGroup(listing, view, name);
  const notes = group?.all ?? [];
  const title = view === 'tags' ? `#${name}` : view === 'folders' ? name.replaceAll('/', ' / ') : group?.name;
  return (
    <>
      {title && (
        <Heading title={title} about={plural(notes.length, 'note')}>
          {group && group.groups.length > 0 && <GroupLinks view={view} groups={group.groups} />}
        </Heading>
      )}
      {notes.length === 0 ? (
        <EmptyState icon={VIEWS[view].icon} title="No notes here">
          Press N to write one, or choose another in the list.
        </EmptyState>
      ) : (
        <VirtualFlow label="Notes here" items={notes} estimateHeight={() => LINE_HEIGHT} padding={[8, 32]}>
          {(note) => <NoteLine note={note} />}
        </VirtualFlow>
      )}
    </>
  );
}

export function TrashPage(): ReactNode {
  return (
    <Loaded query={useRead('vault_trash', {})}>
      {(notes) =>
        notes.length === 0 ? (
          <EmptyState icon={Trash2} title="The trash is empty">
            A note that is deleted, here or in another app, waits here with its history until you want it
            back.
          </EmptyState>
        ) : (
          <>
            <Heading
              title="Trash"
              about={`${plural(notes.length, 'note')} that assistants cannot read or bring back`}
            />
            <VirtualFlow
              label="Deleted notes"
              items={notes}
              estimateHeight={() => LINE_HEIGHT}
              padding={[8, 32]}
            >
              {(note) => (
                <div className="row">
                  <NoteLine note={note} />
                  <Button
                    icon={Undo2}
                    aria-label={`Restore ${note.title}`}
                    onClick={() => setTrashed(note, false)}
                  >
                    Restore
                  </Button>
                </div>
              )}
            </VirtualFlow>
          </>
        )
      }
    </Loaded>
  );
}
