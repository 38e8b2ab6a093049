import { NotebookPen, SearchX } from 'lucide-react';
import { type ReactNode, useMemo } from 'react';
import type { JournalType, JournalView } from '../../../main/features/journal/index.ts';
import { Button } from '../../components/Button.tsx';
import { SearchField, Select } from '../../components/Form.tsx';
import { EmptyState, Loaded } from '../../components/States.tsx';
import { useRead } from '../../data/operations.ts';
import { adjust, usePlace } from '../../stores/navigation.ts';
import { EntryBrowser } from './EntryBrowser.tsx';
import { openEntryDialog } from './EntryDialog.tsx';
import { ENTRY_TYPES } from './vocabulary.ts';

const MAX_QUERY = 2000;
const TYPE_OPTIONS = [
  { value: '', label: 'Any type' },
  ...Object.entries(ENTRY_TYPES).map(([value, { label }]) => ({ value, label })),
];

function Filtered({ all }: { all: JournalView[] }): ReactNode {
  const { query = '', type, tag = '' } = usePlace('journal');
  const isFiltered = Boolean(query.trim() || type || tag);
  const input = { query: query.slice(0, MAX_QUERY), types: type && [type], tag };
  const found = useRead('journal_list', input, isFiltered);
  const tags = useMemo(() => [...new Set(all.flatMap((entry) => entry.tags))].sort(), [all]);
  const tools = (
    <div className="list-tools">
      <SearchField
        label="Search the journal"
        value={query}
        onChange={(next) => adjust('journal', { query: next })}
      />
      <div className="list-tools-row">
        <Select
          label="Type"
          value={type ?? ''}
          options={TYPE_OPTIONS}
          onChange={(next) => adjust('journal', { type: (next as JournalType) || undefined })}
        />
        <Select
          label="Tag"
          value={tag}
          options={[{ value: '', label: 'Any tag' }, ...tags.map((value) => ({ value, label: `#${value}` }))]}
          onChange={(next) => adjust('journal', { tag: next })}
        />
      </div>
    </div>
  );
  const clear = (
    <Button onClick={() => adjust('journal', { query: '', type: undefined, tag: '' })}>
      Show every entry
    </Button>
  );
  return (
    <EntryBrowser
      label="Journal entries"
      entries={isFiltered ? (found.error ? [] : (found.data ?? all)) : all}
      tools={tools}
    >
      <Loaded query={found}>
        {() => (
          <EmptyState icon={SearchX} title="No entry matches" action={clear}>
            Try other words, or another type or tag.
          </EmptyState>
        )}
      </Loaded>
    </EntryBrowser>
  );
}

export function Timeline(): ReactNode {
  const write = (
    <Button variant="primary" onClick={() => openEntryDialog()}>
      Write the first entry
    </Button>
  );
  return (
    <Loaded query={useRead('journal_list', {})}>
      {(all) =>
        all.length > 0 ? (
          <Filtered all={all} />
        ) : (
          <EmptyState icon={NotebookPen} title="The journal is empty" action={write}>
            You and your assistants note here what was done, what is in the way and what to try next.
          </EmptyState>
        )
      }
    </Loaded>
  );
}
