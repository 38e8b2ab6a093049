import { useVirtualizer } from '@tanstack/react-virtual';
import { type ReactNode, useEffect, useRef } from 'react';

interface VirtualFlowProps<Item> {
  label: string;
  items: Item[];
  estimateHeight: (item: Item) => number;
  /** Scrolls to this item, and then to the `mark` inside it. */
  revealIndex?: number;
  /** The space above the first item and below the last. */
  padding?: [number, number];
  children: (item: Item) => ReactNode;
}

/** Long content whose pieces differ in height. Only those in view are drawn. */
export function VirtualFlow<Item>({
  label,
  items,
  estimateHeight,
  revealIndex,
  padding: [paddingStart, paddingEnd] = [20, 32],
  children,
}: VirtualFlowProps<Item>): ReactNode {
  const scroller = useRef<HTMLElement>(null);
  const toReveal = useRef(revealIndex !== undefined);
  const virtualizer = useVirtualizer({
    count: items.length,
    getScrollElement: () => scroller.current,
    estimateSize: (index) => estimateHeight(items[index] as Item),
    initialOffset: () =>
      items.slice(0, revealIndex ?? 0).reduce((sum, item) => sum + estimateHeight(item), 0),
    overscan: 3,
    paddingStart,
    paddingEnd,
  });

  useEffect(() => {
    const mark = toReveal.current && scroller.current?.querySelector('mark');
    if (!mark) return;
    // The pieces around it are measured in this frame, which moves it.
    const frame = requestAnimationFrame(() => {
      toReveal.current = false;
      mark.scrollIntoView({ block: 'center' });
    });
    return () => cancelAnimationFrame(frame);
  });

  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it
    <section ref={scroller} className="virtual-flow" aria-label={label} tabIndex={0}>
      <div style={{ height: virtualizer.getTotalSize() }}>
        {virtualizer.getVirtualItems().map((piece) => (
          <div
            key={piece.key}
            ref={virtualizer.measureElement}
            data-index={piece.index}
            style={{ top: piece.start }}
          >
            {children(items[piece.index] as Item)}
          </div>
        ))}
      </div>
    </section>
  );
}
