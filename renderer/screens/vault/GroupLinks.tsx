import { type ReactNode, useState } from 'react';
import { Text } from '../../components/Text.tsx';
import { openVaultPage, type VaultView } from '../../stores/navigation.ts';
import type { Group } from './groups.ts';
import { VIEWS } from './VaultList.tsx';

const SHOWN_AT_FIRST = 24;

export function GroupLinks({ view, groups }: { view: VaultView; groups: Group[] }): ReactNode {
  const [all, setAll] = useState(false);
  const Icon = VIEWS[view].icon;
  const largest = new Set(
    groups.toSorted((a, b) => b.all.length - a.all.length).slice(0, all ? undefined : SHOWN_AT_FIRST),
  );
  return (
    <div className="group-links">
      {groups
        .filter((group) => largest.has(group))
        .map(({ key, name, all: notes }) => (
          <button
            key={key}
            type="button"
            className="group-link"
            onClick={() => openVaultPage({ kind: 'group', view, key })}
          >
            <Icon className="muted" />
            <span className="truncate">
              <Text>{name}</Text>
            </span>{' '}
            <span className="count">{notes.length.toLocaleString()}</span>
          </button>
        ))}
      {largest.size < groups.length && (
        <button type="button" className="link" onClick={() => setAll(true)}>
          Show all {groups.length.toLocaleString()}
        </button>
      )}
    </div>
  );
}
