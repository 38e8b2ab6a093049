import { ArrowUp, ChevronRight, Copy, FolderOpen } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import type { BrowsedItem, CheckpointView } from '../../../main/features/checkpoints/index.ts';
import { Badge } from '../../components/Badge.tsx';
import { Button, IconButton } from '../../components/Button.tsx';
import { EmptyState, Loaded } from '../../components/States.tsx';
import { Text } from '../../components/Text.tsx';
import { useCostlyRead } from '../../data/operations.ts';
import { PathRow } from '../../restore/PathRow.tsx';
import { openRestore } from '../../restore/RestoreDialog.tsx';
import { openDialog } from '../../stores/overlay.ts';
import { formatSize, sentenceCase } from '../../text/format.ts';
import { FileDialog } from './FileDialog.tsx';
import { PathList } from './PathList.tsx';

function ItemRow({ item: { name, state, unprotected } }: { item: BrowsedItem }): ReactNode {
  if (unprotected) {
    return (
      <PathRow path={name} type={unprotected.type} note={sentenceCase(unprotected.explanation)}>
        <Badge tone={unprotected.intended ? 'neutral' : 'warn'}>
          {unprotected.intended ? 'Left out' : 'Not saved'}
        </Badge>
      </PathRow>
    );
  }
  return (
    state && (
      <PathRow path={name} type={state.type}>
        {state.type !== 'link' && <span className="count">{formatSize(state.size)}</span>}
        {state.type === 'folder' && <ChevronRight className="muted" />}
      </PathRow>
    )
  );
}

/** A checkpoint's files, one folder at a time. */
export function Files({ checkpoint: { id } }: { checkpoint: CheckpointView }): ReactNode {
  const [folder, setFolder] = useState('');
  const query = useCostlyRead('checkpoint_browse', { id, path: folder }, 'once');
  const restore = (asCopy: boolean): void => openRestore({ checkpointId: id, paths: [folder], asCopy });

  function open({ path, state }: BrowsedItem): void {
    if (state?.type === 'folder') setFolder(path);
    else openDialog(<FileDialog path={path} from={id} to="now" sourceId={state && id} />);
  }

  return (
    <>
      {folder && (
        <div className="pane-tools">
          <IconButton
            label="Up one folder"
            icon={ArrowUp}
            // The list that had the focus is gone, and the keyboard must not be left at the top of the window.
            autoFocus
            onClick={() => setFolder(folder.split('/').slice(0, -1).join('/'))}
          />
          <strong className="grow truncate" title={folder}>
            <Text>{folder}</Text>
          </strong>
          <Button onClick={() => restore(false)}>Restore folder…</Button>
          <IconButton
            label="Restore folder as a copy…"
            variant="plain"
            icon={Copy}
            onClick={() => restore(true)}
          />
        </div>
      )}
      <Loaded query={query}>
        {(items) =>
          items.length === 0 ? (
            <EmptyState icon={FolderOpen} title="This folder was empty" />
          ) : (
            <PathList key={folder} label="Files in the checkpoint" items={items} onOpen={open}>
              {(item) => <ItemRow item={item} />}
            </PathList>
          )
        }
      </Loaded>
    </>
  );
}
