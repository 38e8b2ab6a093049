import { History, X } from 'lucide-react';
import type { ReactNode } from 'react';
import type { RestoreAsk } from '../../../main/features/checkpoints/index.ts';
import type { Action } from '../../components/Actions.tsx';
import { Age } from '../../components/Age.tsx';
import { Badge } from '../../components/Badge.tsx';
import { Page, Section } from '../../components/Layout.tsx';
import { Notice } from '../../components/Notice.tsx';
import { InvisibleWarning, Text } from '../../components/Text.tsx';
import { focusList } from '../../components/VirtualList.tsx';
import { refresh } from '../../data/cache.ts';
import { call } from '../../data/operations.ts';
import { OriginLabel } from '../../records/Labels.tsx';
import { useUnderReview } from '../../records/review.ts';
import { openRestore } from '../../restore/RestoreDialog.tsx';
import { useCheckpoint } from '../../restore/timeline.ts';
import { checkpointName } from '../../restore/words.ts';
import { adjust, follow } from '../../stores/navigation.ts';
import { currentProjectId } from '../../stores/project.ts';
import { perform } from '../../stores/undo.ts';
import { formatMoment, plural } from '../../text/format.ts';

export function useAskTitle({ checkpointId, paths }: RestoreAsk): string {
  const checkpoint = useCheckpoint(checkpointId);
  const name = checkpoint ? checkpointName(checkpoint) : 'a checkpoint';
  return paths?.length ? `Restore ${plural(paths.length, 'item')} from ${name}` : `Restore ${name}`;
}

function decline(asks: RestoreAsk[]): void {
  const projectId = currentProjectId();
  const ids = new Set(asks.map(({ id }) => id));
  async function set(declined: boolean): Promise<void> {
    for (const id of ids) await call('restore_ask_decline', { id, declined }, projectId);
    await refresh();
  }
  async function reverse(): Promise<void> {
    await set(false);
    adjust('inbox', { tab: 'waiting', id: asks[0]?.id });
  }
  useUnderReview.setState((state) => ({ ids: state.ids.union(ids) }));
  void perform(async () => {
    await set(true).finally(() => useUnderReview.setState((state) => ({ ids: state.ids.difference(ids) })));
    return {
      message: `Declined ${ids.size === 1 ? 'the restore request' : `${ids.size} restore requests`}`,
      reverse,
    };
  });
  focusList();
}

/** A restore is only ever approved in its preview, so several at once can be declined but not accepted. */
export function askActions(asks: RestoreAsk[], alone: boolean): Action[] {
  const [first] = asks;
  if (!first) return [];
  const refuse = {
    label: alone ? 'Decline' : `Decline (${asks.length})`,
    keys: 'd',
    icon: X,
    run: () => decline(asks),
  };
  if (!alone) return [refuse];
  const { id, checkpointId, paths } = first;
  const run = (): void => openRestore({ checkpointId, paths }, id);
  return [{ label: 'Preview the restore…', keys: 'v', icon: History, variant: 'primary', run }, refuse];
}

export function AskDetail({ ask }: { ask: RestoreAsk }): ReactNode {
  const { id, origin, askedAt, reason, paths, checkpointId } = ask;
  const checkpoint = useCheckpoint(checkpointId);
  return (
    <Page key={id} label="Selected item">
      <div className="record-header">
        <div className="row">
          <Badge icon={History}>Restore request</Badge>
        </div>
        <h2 className="page-title">
          <Text>{useAskTitle(ask)}</Text>
        </h2>
        <div className="byline">
          <OriginLabel origin={origin} />
          <Age of={askedAt} />
        </div>
      </div>
      <InvisibleWarning within={[reason, paths]} />
      <Section title="Its reason">
        <p className="prose" dir="auto">
          <Text>{reason}</Text>
        </p>
      </Section>
      <Section title="What it wants restored">
        <p className="prose">
          <Text>{paths?.join('\n') || 'The whole folder'}</Text>
        </p>
        {checkpoint && (
          <button
            type="button"
            className="link"
            onClick={() => follow({ screen: 'checkpoints', checkpoints: { id: checkpointId } })}
          >
            From the checkpoint of {formatMoment(checkpoint.takenAt)}
          </button>
        )}
      </Section>
      <Notice tone="neutral">
        Nothing has been changed. The preview lists every file that would be deleted or overwritten, and you
        decide there.
      </Notice>
    </Page>
  );
}

function AskLink({ ask, onOpen }: { ask: RestoreAsk; onOpen: (id: string) => void }): ReactNode {
  return (
    <button type="button" onClick={() => onOpen(ask.id)}>
      <History data-tone="warn" />
      <span className="grow">
        <span className="record-link-title">
          <Text>{useAskTitle(ask)}</Text>
        </span>
        <span className="byline">
          <span>Restore request</span>
          <OriginLabel origin={ask.origin} brief />
          <Age of={ask.askedAt} />
        </span>
      </span>
    </button>
  );
}

export function AskLinks({ asks, onOpen }: { asks: RestoreAsk[]; onOpen: (id: string) => void }): ReactNode {
  if (asks.length === 0) return null;
  return (
    <ul className="card divided record-links">
      {asks.map((ask) => (
        <li key={ask.id}>
          <AskLink ask={ask} onOpen={onOpen} />
        </li>
      ))}
    </ul>
  );
}
