import type { ReactNode } from 'react';
import type { NoteDetail, VaultListing } from '../../../../main/features/vault/index.ts';
import { Section } from '../../../components/Layout.tsx';
import { TabGroup, TabList, TabPanel } from '../../../components/Tabs.tsx';
import { Text } from '../../../components/Text.tsx';
import { replaceVaultPage } from '../../../stores/navigation.ts';
import { useLayout } from '../layout.ts';
import { plainLine } from '../plain-line.ts';
import { Graph } from './Graph.tsx';
import { History } from './History.tsx';
import { LinksPanel } from './LinksPanel.tsx';
import { Properties } from './Properties.tsx';

const TABS = [
  { value: 'details', label: 'Details' },
  { value: 'links', label: 'Links' },
  { value: 'history', label: 'History' },
  { value: 'graph', label: 'Graph' },
];

function Outline({ note: { id, headings } }: { note: NoteDetail }): ReactNode {
  if (headings.length === 0) return null;
  const top = Math.min(...headings.map(({ level }) => level));
  return (
    <Section title="Outline">
      <div>
        {headings.map(({ level, text, line }) => (
          <button
            key={line}
            type="button"
            className="panel-line"
            onClick={() => replaceVaultPage({ kind: 'note', id, at: { line } })}
          >
            <span className="truncate" style={{ paddingLeft: (level - top) * 12 }}>
              <Text>{plainLine(text) || 'Untitled heading'}</Text>
            </span>
          </button>
        ))}
      </div>
    </Section>
  );
}

export function SidePanel({
  note,
  listing,
  writable,
}: {
  note: NoteDetail;
  listing: VaultListing;
  writable: boolean;
}): ReactNode {
  const tab = useLayout((layout) => layout.tab);
  return (
    <section className="note-panel" aria-label="About this note" data-tab={tab}>
      <TabGroup value={tab} onChange={(next) => useLayout.setState({ tab: next })}>
        <TabList label="About this note" tabs={TABS} />
        <TabPanel value={tab}>
          {tab === 'history' && <History key={note.id} note={note} writable={writable} />}
          {tab === 'graph' && <Graph note={note} />}
          {tab === 'details' && (
            <div key={note.id} className="note-panel-content">
              <Properties note={note} listing={listing} writable={writable} />
              <Outline note={note} />
            </div>
          )}
          {tab === 'links' && (
            <div key={note.id} className="note-panel-content">
              <LinksPanel note={note} listing={listing} />
            </div>
          )}
        </TabPanel>
      </TabGroup>
    </section>
  );
}
