import { useVirtualizer } from '@tanstack/react-virtual';
import {
  type AriaAttributes,
  type KeyboardEvent,
  type ReactNode,
  useCallback,
  useEffect,
  useId,
  useLayoutEffect,
  useMemo,
  useRef,
} from 'react';
import { IS_MAC, useCommands } from '../stores/commands.ts';

/** `range` extends the selection to the row, and `toggle` adds or removes it. */
export type Gesture = 'only' | 'range' | 'toggle';

interface VirtualListProps<Item> {
  label: string;
  items: Item[];
  keyOf: (item: Item) => string;
  /** The least height of a row. */
  rowHeight: number;
  activeKey: string | undefined;
  onActivate: (item: Item, gesture: Gesture) => void;
  children: (item: Item) => ReactNode;
  /** Allows several rows to be selected. */
  selectedKeys?: ReadonlySet<string>;
  /** Makes the list a tree. */
  treeItem?: (
    item: Item,
  ) => Pick<
    AriaAttributes,
    'aria-level' | 'aria-expanded' | 'aria-checked' | 'aria-posinset' | 'aria-setsize'
  >;
  /** Neighbours with the same heading are shown under it together. */
  headingOf?: (item: Item) => string;
  /** It is not the screen's own list, so it takes neither the focus nor J and K. */
  secondary?: boolean;
  /** Rows that come or go above those in view leave them where they are. */
  anchored?: boolean;
  onClickRow?: (item: Item, gesture: Gesture) => void;
  onKeyDown?: (event: KeyboardEvent) => void;
}

const PAGE = 10;
const STEPS: Record<string, number> = {
  ArrowDown: 1,
  ArrowUp: -1,
  PageDown: PAGE,
  PageUp: -PAGE,
  End: Infinity,
  Home: -Infinity,
};

export function focusList(): void {
  document.querySelector<HTMLElement>('.virtual-list')?.focus();
}

/** The list of a screen. Only the rows in view exist, and focus stays on the list itself. */
export function VirtualList<Item>(props: VirtualListProps<Item>): ReactNode {
  const { items, keyOf, activeKey, selectedKeys, treeItem, headingOf, secondary, onActivate } = props;
  const id = useId();
  const scroller = useRef<HTMLDivElement>(null);
  const virtualizer = useVirtualizer({
    count: items.length,
    getScrollElement: () => scroller.current,
    estimateSize: () => props.rowHeight,
    // A new function here would have every row placed again at each step of a scroll.
    getItemKey: useCallback((index: number) => keyOf(items[index] as Item), [items, keyOf]),
    overscan: 8,
    paddingStart: 6,
    paddingEnd: 6,
  });
  const rows = virtualizer.getVirtualItems();
  const activeIndex = useMemo(
    () => items.findIndex((item) => keyOf(item) === activeKey),
    [items, keyOf, activeKey],
  );

  const anchor = useRef<{ items: Item[]; key: string; start: number }>(undefined);
  useLayoutEffect(() => {
    const element = scroller.current;
    if (!props.anchored || !element) return;
    const held = anchor.current;
    if (held && held.items !== items && element.scrollTop > 0) {
      const moved = virtualizer.measurementsCache[items.findIndex((item) => keyOf(item) === held.key)];
      if (moved && moved.start !== held.start) element.scrollTop += moved.start - held.start;
    }
    const first = virtualizer.getVirtualItemForOffset(element.scrollTop);
    anchor.current = first && { items, key: String(first.key), start: first.start };
  });

  // Only a new selection scrolls. A row that arrives above it must not move the view.
  const scrolledTo = useRef<string>(undefined);
  useEffect(() => {
    if (activeIndex < 0 || scrolledTo.current === activeKey) return;
    scrolledTo.current = activeKey;
    virtualizer.scrollToIndex(activeIndex);
  }, [activeKey, activeIndex, virtualizer]);

  useEffect(() => {
    if (
      !secondary &&
      !document.activeElement?.matches('input, select, [contenteditable=true], [role=tab], dialog *')
    )
      scroller.current?.focus();
  }, [secondary]);

  function move(step: number, extend: boolean): void {
    const item = items[Math.max(0, Math.min(items.length - 1, activeIndex + step))];
    if (item !== undefined) onActivate(item, extend ? 'range' : 'only');
  }

  const moving = { repeats: true, hideInPalette: true };
  useCommands(
    secondary
      ? []
      : [
          { label: 'Next item', keys: 'j', ...moving, run: () => move(1, false) },
          { label: 'Previous item', keys: 'k', ...moving, run: () => move(-1, false) },
        ],
  );

  const listRole = treeItem
    ? { role: 'tree', tabIndex: 0 }
    : { role: 'listbox', tabIndex: 0, 'aria-multiselectable': selectedKeys !== undefined };
  return (
    // biome-ignore lint/a11y: the role is set just above, where the linter does not look
    <div
      {...listRole}
      ref={scroller}
      className="virtual-list"
      aria-label={props.label}
      aria-activedescendant={
        rows.some((row) => row.index === activeIndex)
          ? `${id}-${activeKey}`.replaceAll(' ', '%20')
          : undefined
      }
      onKeyDown={(event) => {
        const step = STEPS[event.key];
        if (step === undefined) return props.onKeyDown?.(event);
        event.preventDefault();
        move(step, event.shiftKey);
      }}
    >
      <div style={{ height: virtualizer.getTotalSize() }}>
        {rows.map((row) => {
          const item = items[row.index] as Item;
          const key = keyOf(item);
          const rowRole = treeItem
            ? { role: 'treeitem', ...treeItem(item) }
            : { role: 'option', 'aria-posinset': row.index + 1, 'aria-setsize': items.length };
          const heading = headingOf?.(item);
          const opensGroup =
            heading && (row.index === 0 || heading !== headingOf?.(items[row.index - 1] as Item));
          return (
            <div
              key={key}
              className="virtual-slot"
              ref={virtualizer.measureElement}
              data-index={row.index}
              style={{ top: row.start }}
            >
              {opensGroup && (
                <div className="list-heading" aria-hidden>
                  {heading}
                </div>
              )}
              {/* biome-ignore lint/a11y: the role is set just above, and the list handles the keys */}
              <div
                {...rowRole}
                aria-description={heading}
                id={`${id}-${key}`.replaceAll(' ', '%20')}
                className="virtual-row"
                aria-selected={selectedKeys?.size ? selectedKeys.has(key) : key === activeKey}
                data-active={key === activeKey}
                style={{ minHeight: props.rowHeight }}
                onClick={(event) => {
                  const toggles = IS_MAC ? event.metaKey : event.ctrlKey;
                  const gesture = event.shiftKey ? 'range' : toggles ? 'toggle' : 'only';
                  onActivate(item, gesture);
                  props.onClickRow?.(item, gesture);
                }}
              >
                {props.children(item)}
              </div>
            </div>
          );
        })}
      </div>
    </div>
  );
}
