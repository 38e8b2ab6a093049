import type { ReactNode } from 'react';
import { Text } from './Text.tsx';

export const LIST_ROW_HEIGHT = 58;

export function ListRow({
  lead,
  title,
  below,
  children,
}: {
  lead: ReactNode;
  title: string;
  /** A further line, which may wrap. */
  below?: ReactNode;
  children: ReactNode;
}): ReactNode {
  return (
    <div className="list-row">
      {lead}
      <div className="grow">
        <div className="list-row-title">
          <Text>{title}</Text>
        </div>
        <div className="list-row-meta">{children}</div>
        {below && <div className="list-row-meta list-row-below">{below}</div>}
      </div>
    </div>
  );
}
