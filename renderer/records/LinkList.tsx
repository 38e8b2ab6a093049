import { type ReactNode, useState } from 'react';

interface LinkListProps<Item> {
  items: Item[];
  keyOf: (item: Item) => string;
  /** How many to show before "Show more". */
  limit?: number;
  /** Gives the row's button. */
  children: (item: Item) => ReactNode;
}

const MORE = 50;

export function LinkList<Item>({ items, keyOf, limit = 8, children }: LinkListProps<Item>): ReactNode {
  const [shown, setShown] = useState(limit);
  return (
    <ul className="card divided record-links">
      {items.slice(0, shown).map((item) => (
        <li key={keyOf(item)}>{children(item)}</li>
      ))}
      {items.length > shown && (
        <li>
          <button type="button" className="muted" onClick={() => setShown(shown + MORE)}>
            Show {Math.min(MORE, items.length - shown)} more
          </button>
        </li>
      )}
    </ul>
  );
}
