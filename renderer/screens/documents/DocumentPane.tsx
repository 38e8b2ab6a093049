import { Link2 } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import type { DocumentSummary } from '../../../main/features/documents/index.ts';
import type { DocumentDetail } from '../../../main/server/views.ts';
import { Age } from '../../components/Age.tsx';
import { Badge } from '../../components/Badge.tsx';
import { Button } from '../../components/Button.tsx';
import { Page } from '../../components/Layout.tsx';
import { Notice } from '../../components/Notice.tsx';
import { EmptyState, Loaded } from '../../components/States.tsx';
import { TabGroup, TabList, TabPanel } from '../../components/Tabs.tsx';
import { Text } from '../../components/Text.tsx';
import { useRead } from '../../data/operations.ts';
import { RecordLinks } from '../../records/RecordLinks.tsx';
import { SOURCE_STATES } from '../../records/vocabulary.ts';
import { adjust, usePlace } from '../../stores/navigation.ts';
import { formatSize } from '../../text/format.ts';
import { DocumentText } from './DocumentText.tsx';
import type { Node } from './tree.ts';
import { Versions } from './Versions.tsx';
import { WithheldNotice } from './Withholding.tsx';

function StateNotice({ document: { state, problem } }: { document: DocumentSummary }): ReactNode {
  if (state === 'current') return null;
  const messages = {
    changed: 'The file has changed since Cairn read it. This is the last version read.',
    missing: 'The file is no longer in the folder. Cairn has kept the last version that it read.',
    unreadable: `Cairn cannot read the file now${problem ? `: ${problem}` : ''}. This is the last version read.`,
    review_due: 'The date set for reviewing this document has passed.',
  };
  return (
    <Notice tone="warn">
      <Text>{messages[state]}</Text>
    </Notice>
  );
}

function ReliedOn({ citedBy }: Pick<DocumentDetail, 'citedBy'>): ReactNode {
  if (citedBy.length === 0) {
    return (
      <EmptyState icon={Link2} title="Nothing relies on this yet">
        Decisions and lessons that cite this document are listed here, and are flagged if what they quote
        changes.
      </EmptyState>
    );
  }
  const quotes = new Map(
    citedBy.map(({ record, quotes }) => [record.id, quotes.map((quote) => `“${quote}”`).join(' ')]),
  );
  return (
    <Page label="Records that rely on it">
      <RecordLinks
        records={citedBy.map(({ record }) => record)}
        noteOf={({ id }) => quotes.get(id)}
        limit={30}
      />
    </Page>
  );
}

function Document({ detail, node }: { detail: DocumentDetail; node: Node }): ReactNode {
  const { document, versions, citedBy } = detail;
  const { passage } = usePlace('documents');
  const [view, setView] = useState({ tab: 'text', passage });
  const [plain, setPlain] = useState(false);
  // Following a link to a passage brings the text back into view.
  const tab = view.passage === passage ? view.tab : 'text';
  const isMarkdown = document.path === undefined || /\.(md|markdown)$/i.test(document.path);
  const state = SOURCE_STATES[document.state];
  const tabs = [
    { value: 'text', label: 'Text' },
    { value: 'versions', label: 'Versions', count: versions.length },
    { value: 'relied', label: 'Relied on by', count: citedBy.length },
  ];
  return (
    <TabGroup value={tab} onChange={(next) => setView({ tab: next, passage })}>
      <div className="document-header">
        <div>
          <div className="row">
            <h2 className="page-title truncate">
              <Text>{document.title}</Text>
            </h2>
            <Badge tone={state.tone}>{state.label}</Badge>
          </div>
          <div className="byline">
            <span className="truncate">
              <Text>{document.path ?? 'Handed over by an assistant'}</Text>
            </span>
            <span>{formatSize(document.size)}</span>
            {versions.length > 0 && (
              <span>
                Read <Age of={document.capturedAt} />
              </span>
            )}
          </div>
        </div>
        <StateNotice document={document} />
        <WithheldNotice node={node} />
        <div className="row">
          <TabList label="Views of the document" tabs={tabs} />
          <span className="grow" />
          {isMarkdown && tab === 'text' && (
            <Button variant="quiet" aria-pressed={plain} onClick={() => setPlain(!plain)}>
              Plain text
            </Button>
          )}
        </div>
      </div>
      <TabPanel value={tab}>
        {tab === 'text' && (
          <DocumentText detail={detail} passage={passage} formatted={isMarkdown && !plain} />
        )}
        {tab === 'versions' && (
          <Versions detail={detail} onRead={(versionId) => adjust('documents', { passage: { versionId } })} />
        )}
        {tab === 'relied' && <ReliedOn citedBy={citedBy} />}
      </TabPanel>
    </TabGroup>
  );
}

export function DocumentPane({ id, node }: { id: string; node: Node }): ReactNode {
  return (
    <Loaded query={useRead('document_get', { id })}>
      {(detail) => <Document key={detail.document.id} detail={detail} node={node} />}
    </Loaded>
  );
}
