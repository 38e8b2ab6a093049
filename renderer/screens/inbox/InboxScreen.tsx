import './inbox.css';
import { CheckCheck, Clock, Square, SquareCheck } from 'lucide-react';
import { type ReactNode, useEffect } from 'react';
import type { InboxItem } from '../../../main/features/review/index.ts';
import { ActionBar } from '../../components/Actions.tsx';
import { Age } from '../../components/Age.tsx';
import { Button } from '../../components/Button.tsx';
import { Keys } from '../../components/Keys.tsx';
import { Screen, SplitView } from '../../components/Layout.tsx';
import { LIST_ROW_HEIGHT, ListRow } from '../../components/ListRow.tsx';
import { EmptyState, Loaded } from '../../components/States.tsx';
import { TabGroup, TabList, TabPanel } from '../../components/Tabs.tsx';
import { VirtualList } from '../../components/VirtualList.tsx';
import { cache } from '../../data/cache.ts';
import { readOptions, useRead } from '../../data/operations.ts';
import { useCommands } from '../../stores/commands.ts';
import { adjust, usePlace } from '../../stores/navigation.ts';
import { plural } from '../../text/format.ts';
import { inboxActions } from './actions.tsx';
import { ItemDetail } from './ItemDetail.tsx';
import { ITEM_TYPES } from './item-types.tsx';
import { useInboxItems } from './items.ts';
import { SeveralSelected } from './SeveralSelected.tsx';
import { type Selection, useSelection } from './selection.ts';

function ItemRow({ item, selection }: { item: InboxItem; selection: Selection }): ReactNode {
  const { id, title, recordedAt } = item.record;
  const { icon: Icon, tone, label } = ITEM_TYPES[item.type];
  const Box = selection.marked.has(id) ? SquareCheck : Square;
  const lead = (
    <span
      className="inbox-lead"
      aria-hidden
      data-marking={selection.marked.size > 0}
      data-marked={selection.marked.has(id)}
      onClick={(event) => {
        event.stopPropagation();
        selection.toggle(id);
      }}
    >
      <Icon data-tone={tone} />
      <Box />
    </span>
  );
  return (
    <ListRow lead={lead} title={title}>
      <span className="truncate">{label}</span>
      <Age of={recordedAt} />
    </ListRow>
  );
}

function Triage({ items }: { items: InboxItem[] }): ReactNode {
  const ids = items.map((item) => item.record.id);
  const selection = useSelection(ids, usePlace('inbox').id, (id) => adjust('inbox', { id }));
  const { activeId = '', marked } = selection;
  const selected = items.filter(({ record }) =>
    marked.size > 0 ? marked.has(record.id) : record.id === activeId,
  );
  const query = useRead('inbox_get', { id: activeId });
  const alone = selected.length === 1 && selected[0]?.record.id === activeId ? selected[0] : undefined;

  const nextId = ids[ids.indexOf(activeId) + 1];
  useEffect(() => {
    if (nextId) void cache.prefetchQuery(readOptions('inbox_get', { id: nextId }));
  }, [nextId]);

  useCommands([
    {
      label: 'Select or unselect this item',
      keys: 'x',
      hideInPalette: true,
      run: () => selection.toggle(activeId),
    },
    { label: 'Select all', keys: 'mod+a', icon: CheckCheck, run: () => selection.mark(ids) },
    { label: 'Clear the selection', keys: 'escape', hideInPalette: true, run: () => selection.mark([]) },
  ]);

  const list = (
    <>
      <VirtualList
        label="Inbox items"
        items={items}
        keyOf={(item) => item.record.id}
        rowHeight={LIST_ROW_HEIGHT}
        activeKey={activeId}
        selectedKeys={marked}
        onActivate={(item, gesture) => selection.activate(item.record.id, gesture)}
        onClickRow={(_item, gesture) => gesture === 'only' && selection.mark([])}
      >
        {(item) => <ItemRow item={item} selection={selection} />}
      </VirtualList>
      <p className="list-footer">
        <Keys keys="arrowup" />
        <Keys keys="arrowdown" /> Move <span className="grow" /> <Keys keys="x" /> Select several
      </p>
    </>
  );
  return (
    <SplitView list={list}>
      {alone ? (
        <ItemDetail item={alone} query={query} />
      ) : (
        <SeveralSelected items={selected} onClear={() => selection.mark([])} />
      )}
      <ActionBar
        actions={inboxActions(selected, alone && !query.isPlaceholderData ? query.data : undefined)}
      />
    </SplitView>
  );
}

function NothingWaiting({ laterCount }: { laterCount: number }): ReactNode {
  const showLater = (): void => adjust('inbox', { tab: 'later' });
  return (
    <EmptyState
      icon={CheckCheck}
      title="Nothing is waiting for you"
      action={
        laterCount > 0 && <Button onClick={showLater}>See {plural(laterCount, 'item')} left for later</Button>
      }
    >
      When an assistant proposes a lesson or a change, or the evidence under a decision changes, it appears
      here.
    </EmptyState>
  );
}

export function InboxScreen(): ReactNode {
  const { tab } = usePlace('inbox');
  const query = useRead('inbox_list', {});
  const items = useInboxItems();
  const tabs = [
    { value: 'waiting', label: 'Waiting', count: items.waiting.length },
    { value: 'later', label: 'For later', count: items.later.length },
  ];
  function content(): ReactNode {
    if (items[tab].length > 0) return <Triage items={items[tab]} />;
    if (tab === 'waiting') return <NothingWaiting laterCount={items.later.length} />;
    return (
      <EmptyState icon={Clock} title="Nothing is left for later">
        Choose Later on an item to put it aside. It stays here until you come back to it.
      </EmptyState>
    );
  }
  return (
    <TabGroup value={tab} onChange={(next) => adjust('inbox', { tab: next, id: undefined })}>
      <Screen title="Inbox" tabs={<TabList label="Inbox lists" tabs={tabs} />}>
        <TabPanel value={tab}>
          <Loaded query={query}>{content}</Loaded>
        </TabPanel>
      </Screen>
    </TabGroup>
  );
}
