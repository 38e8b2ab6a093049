import { type ReactNode, useState } from 'react';
import { VirtualList } from '../../components/VirtualList.tsx';
import { PATH_ROW_HEIGHT } from '../../restore/PathRow.tsx';

interface PathListProps<Item> {
  label: string;
  items: Item[];
  /** On a click, or Enter. */
  onOpen?: (item: Item) => void;
  headingOf?: (item: Item) => string;
  children: (item: Item) => ReactNode;
}

/** A path that has changed from file to folder is listed twice, once as removed and once as added. */
const keyOf = ({ path, change = '' }: { path: string; change?: string }): string => `${change}/${path}`;

export function PathList<Item extends { path: string }>({ onOpen, ...list }: PathListProps<Item>): ReactNode {
  const [active, setActive] = useState<Item>();
  return (
    <VirtualList
      secondary
      {...list}
      keyOf={keyOf}
      rowHeight={PATH_ROW_HEIGHT}
      activeKey={active && keyOf(active)}
      onActivate={setActive}
      onClickRow={onOpen}
      onKeyDown={(event) => {
        if (event.key !== 'Enter' || !active) return;
        event.preventDefault();
        onOpen?.(active);
      }}
    />
  );
}
