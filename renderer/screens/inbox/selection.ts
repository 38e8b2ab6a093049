import { useLayoutEffect, useRef, useState } from 'react';
import type { Gesture } from '../../components/VirtualList.tsx';

export interface Selection {
  activeId: string | undefined;
  /** The items picked out for one verdict. Empty when the active item stands alone. */
  marked: ReadonlySet<string>;
  activate: (id: string, gesture: Gesture) => void;
  toggle: (id: string) => void;
  mark: (ids: Iterable<string>) => void;
}

/**
 * Follows the chosen item by its id, so that arrivals leave it selected. When it goes, the item
 * after it takes over within the same render, and so is there for the very next key press.
 */
export function useSelection(
  ids: string[],
  chosenId: string | undefined,
  choose: (id: string | undefined) => void,
): Selection {
  const [picked, setPicked] = useState<ReadonlySet<string>>(new Set());
  const anchor = useRef<string>(undefined);
  const earlierIds = useRef<string[]>([]);

  const present = new Set(ids);
  const marked = picked.intersection(present);
  const position = chosenId ? earlierIds.current.indexOf(chosenId) : -1;
  const activeId =
    chosenId && present.has(chosenId)
      ? chosenId
      : position < 0
        ? ids[0]
        : (earlierIds.current.slice(position).find((id) => present.has(id)) ?? ids.at(-1));

  useLayoutEffect(() => {
    earlierIds.current = ids;
    if (activeId !== chosenId) choose(activeId);
    if (marked.size !== picked.size) setPicked(marked);
  });

  function toggle(id: string, base = marked): void {
    anchor.current = id;
    setPicked(base.symmetricDifference(new Set([id])));
  }

  function activate(id: string, gesture: Gesture): void {
    choose(id);
    if (gesture === 'only') anchor.current = undefined;
    else if (gesture === 'toggle')
      toggle(id, marked.size === 0 && activeId && activeId !== id ? new Set([activeId]) : marked);
    else {
      const extending = marked.size > 0 && anchor.current && present.has(anchor.current);
      if (!extending) anchor.current = activeId;
      const ends = [ids.indexOf(anchor.current ?? id), ids.indexOf(id)];
      setPicked(new Set(ids.slice(Math.min(...ends), Math.max(...ends) + 1)));
    }
  }

  return { activeId, marked, activate, toggle, mark: (next) => setPicked(new Set(next)) };
}
