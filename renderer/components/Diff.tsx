import { Diff, Minus, Plus } from 'lucide-react';
import { type ReactNode, useMemo } from 'react';
import { type DiffPart, type DiffRow, diffRows, diffWords } from '../text/diff.ts';
import { Text } from './Text.tsx';

const TAGS = { same: 'span', added: 'ins', removed: 'del' } as const;
const SIGNS = { added: Plus, removed: Minus, changed: Diff };

function Parts({ parts }: { parts: DiffPart[] }): ReactNode {
  return parts.map(({ type, text }, index) => {
    const Tag = TAGS[type];
    return (
      <Tag key={index}>
        <Text>{text}</Text>
      </Tag>
    );
  });
}

/** The change between two wordings: both at once, or one side with its changed words marked. */
export function WordDiff({
  before,
  after,
  side,
}: {
  before: string;
  after: string;
  side?: 'before' | 'after';
}): ReactNode {
  const parts = useMemo(() => diffWords(before, after), [before, after]);
  const other = side && (side === 'before' ? 'added' : 'removed');
  return <Parts parts={parts.filter((part) => part.type !== other)} />;
}

export function DiffLine({ row }: { row: DiffRow }): ReactNode {
  const Sign = row.type === 'same' ? undefined : SIGNS[row.type];
  return (
    <div className="diff-line" data-type={row.type}>
      <span className="diff-number">{row.number}</span>
      <p className="prose grow" dir="auto">
        {row.type === 'changed' ? <WordDiff before={row.before} after={row.text} /> : <Parts parts={[row]} />}
      </p>
      {Sign && <Sign role="img" aria-hidden={false} aria-label={row.type} />}
    </div>
  );
}

/** A numbered list, with what changed from an earlier one. */
export function ListDiff({ before, after }: { before: string[]; after: string[] }): ReactNode {
  const rows = useMemo(() => diffRows(before, after), [before, after]);
  return (
    <ol className="card divided list-diff">
      {rows.map((row, index) => (
        <li key={index}>
          <DiffLine row={row} />
        </li>
      ))}
    </ol>
  );
}

export function NumberedList({ items }: { items: string[] }): ReactNode {
  return <ListDiff before={items} after={items} />;
}
