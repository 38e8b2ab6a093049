import './documents.css';
import { BookOpenText, FolderOpen, SearchX } from 'lucide-react';
import { type ReactNode, useEffect } from 'react';
import type { DocumentSummary } from '../../../main/features/documents/index.ts';
import { ActionBar } from '../../components/Actions.tsx';
import { Button } from '../../components/Button.tsx';
import { SearchField } from '../../components/Form.tsx';
import { Screen, SplitView } from '../../components/Layout.tsx';
import { Notice } from '../../components/Notice.tsx';
import { EmptyState, Loaded } from '../../components/States.tsx';
import { useRead } from '../../data/operations.ts';
import { revealFile } from '../../data/projects.ts';
import { documentKey } from '../../records/links.ts';
import { SOURCE_STATES } from '../../records/vocabulary.ts';
import { adjust, usePlace } from '../../stores/navigation.ts';
import { actionsFor, readDocuments } from './actions.ts';
import { DocumentPane } from './DocumentPane.tsx';
import { EntryPane } from './EntryPane.tsx';
import { FolderTree } from './FolderTree.tsx';
import { Reading, useIsReading } from './Reading.tsx';
import { flatNodes, useNode, useTree } from './tree.ts';

/** Matches a state's name too, so that "unreadable" lists every such document. */
function matches({ path, title, state }: DocumentSummary, words: string): boolean {
  return `${path ?? ''}\n${title}\n${SOURCE_STATES[state].label}`.toLowerCase().includes(words);
}

function Browser({ documents }: { documents: DocumentSummary[] }): ReactNode {
  const { key, expanded, query = '' } = usePlace('documents');
  const tree = useTree(expanded, documents);
  const words = query.trim().toLowerCase();
  const nodes = words ? flatNodes(documents.filter((document) => matches(document, words))) : tree.nodes;
  const active = useNode(
    nodes?.find((node) => node.key === key) ??
      flatNodes(documents.filter((document) => documentKey(document) === key))[0] ??
      nodes?.find((node) => node.document) ??
      nodes?.[0],
  );
  const activeKey = active?.key;
  useEffect(() => {
    if (key === undefined && activeKey) adjust('documents', { key: activeKey });
  }, [key, activeKey]);

  if (!nodes) return null;
  if (nodes.length === 0 && !words) {
    return tree.problem ? (
      <EmptyState icon={FolderOpen} title="The folder cannot be listed">
        {tree.problem}
      </EmptyState>
    ) : (
      <EmptyState
        icon={FolderOpen}
        title="This folder is empty"
        action={<Button onClick={() => revealFile('')}>Show the folder</Button>}
      >
        Put the project’s documents in it, and they appear here.
      </EmptyState>
    );
  }
  const list = (
    <>
      <search className="list-tools">
        <SearchField
          label="Find a document"
          value={query}
          onChange={(next) => adjust('documents', { query: next, key: undefined, passage: undefined })}
        />
        {tree.problem && (
          <Notice tone="warn">
            The folder cannot be listed. These are the documents that Cairn has kept.
          </Notice>
        )}
      </search>
      {nodes.length > 0 && <FolderTree nodes={nodes} active={active} />}
    </>
  );
  return (
    <SplitView list={list}>
      {active ? (
        <>
          {active.document ? (
            <DocumentPane id={active.document.id} node={active} />
          ) : (
            <EntryPane node={active} documents={documents} />
          )}
          <ActionBar actions={actionsFor(active)} />
        </>
      ) : (
        <EmptyState icon={SearchX} title="No document has that name">
          To look inside documents, use Search at the top of the sidebar.
        </EmptyState>
      )}
    </SplitView>
  );
}

export function DocumentsScreen(): ReactNode {
  const query = useRead('documents_list', {});
  const reading = useIsReading();
  const read = (
    <Button
      variant={query.data?.length === 0 ? 'primary' : 'plain'}
      icon={BookOpenText}
      disabled={reading}
      onClick={() => readDocuments()}
    >
      Read documents
    </Button>
  );
  return (
    <Screen title="Documents" actions={read}>
      <Reading />
      <Loaded query={query}>{(documents) => <Browser documents={documents} />}</Loaded>
    </Screen>
  );
}
