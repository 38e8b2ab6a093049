import { File, Folder, Link2 } from 'lucide-react';
import type { ReactNode } from 'react';
import type { ItemType } from '../../main/features/checkpoints/index.ts';
import { Text } from '../components/Text.tsx';

export const PATH_ROW_HEIGHT = 32;

const ICONS = { file: File, folder: Folder, link: Link2 };

/** A path is never cut short, since two may differ only in the part that would be hidden. */
export function PathRow({
  path,
  type,
  note,
  children,
}: {
  path: string;
  type: ItemType;
  note?: string;
  children?: ReactNode;
}): ReactNode {
  const Icon = ICONS[type];
  const nameAt = path.lastIndexOf('/') + 1;
  return (
    <div className="path-row">
      <Icon className="muted" role="img" aria-hidden={type === 'file'} aria-label={type} />
      <div className="grow">
        <div className="path">
          <span className="muted">
            <Text>{path.slice(0, nameAt)}</Text>
          </span>
          <Text>{path.slice(nameAt)}</Text>
        </div>
        {note && (
          <div className="muted small">
            <Text>{note}</Text>
          </div>
        )}
      </div>
      {children}
    </div>
  );
}
