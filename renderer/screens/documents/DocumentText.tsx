import { FileText } from 'lucide-react';
import { type ReactNode, useMemo } from 'react';
import type { DocumentDetail } from '../../../main/server/views.ts';
import { Button } from '../../components/Button.tsx';
import { ErrorBoundary } from '../../components/ErrorBoundary.tsx';
import { Notice } from '../../components/Notice.tsx';
import { EmptyState, Loaded } from '../../components/States.tsx';
import { Text } from '../../components/Text.tsx';
import { VirtualFlow } from '../../components/VirtualFlow.tsx';
import { useRead } from '../../data/operations.ts';
import { adjust, type Passage } from '../../stores/navigation.ts';
import { formatDate } from '../../text/format.ts';
import { type Block, locate, type Span, splitBlocks } from './blocks.ts';
import { Markdown } from './Markdown.tsx';

const LINE_HEIGHT = 22;
const LINE_LENGTH = 90;

function estimateHeight({ text }: Block): number {
  return LINE_HEIGHT * (text.length / LINE_LENGTH + 4);
}

function BlockText({ block, span, formatted }: { block: Block; span?: Span; formatted: boolean }): ReactNode {
  const { text } = block;
  const inBlock = (offset = 0): number => Math.max(0, Math.min(text.length, offset - block.start));
  const [start, end] = [inBlock(span?.start), inBlock(span?.end)];
  if (formatted && !block.plain) return <Markdown text={text} start={start} end={end} />;
  return (
    <p className="prose plain-text" dir="auto">
      <Text>{text.slice(0, start)}</Text>
      {end > start && (
        <mark>
          <Text>{text.slice(start, end)}</Text>
        </mark>
      )}
      <Text>{text.slice(end)}</Text>
    </p>
  );
}

function Reader({
  text,
  passage,
  formatted,
}: {
  text: string;
  passage?: Passage;
  formatted: boolean;
}): ReactNode {
  const blocks = useMemo(() => splitBlocks(text), [text]);
  const span = useMemo(() => passage && locate(text, passage), [text, passage]);
  if (blocks.length === 0) return <EmptyState icon={FileText} title="There is no text to show" />;
  return (
    <ErrorBoundary key={`${formatted} ${span?.start}`}>
      <VirtualFlow
        label="Document text"
        items={blocks}
        estimateHeight={estimateHeight}
        revealIndex={span && blocks.findLastIndex((block) => block.start <= span.start)}
      >
        {(block) => <BlockText block={block} span={span} formatted={formatted} />}
      </VirtualFlow>
    </ErrorBoundary>
  );
}

interface DocumentTextProps {
  detail: DocumentDetail;
  passage?: Passage;
  formatted: boolean;
}

function EarlierText({
  detail,
  passage,
  formatted,
  version,
}: DocumentTextProps & { version: DocumentDetail['versions'][number] }): ReactNode {
  const query = useRead('document_get', { id: detail.document.id, versionId: version.id });
  const showLatest = (
    <Button onClick={() => adjust('documents', { passage: undefined })}>Show the latest</Button>
  );
  return (
    <>
      <div className="document-notices">
        <Notice tone="info" action={showLatest}>
          This is version {version.version}, read on {formatDate(version.capturedAt)}. The document has
          changed since.
        </Notice>
      </div>
      <Loaded query={query}>
        {({ text }) => <Reader text={text} passage={passage} formatted={formatted} />}
      </Loaded>
    </>
  );
}

/** The latest text, unless the passage asked for is only in an earlier version. */
export function DocumentText(props: DocumentTextProps): ReactNode {
  const { detail, passage, formatted } = props;
  const earlier = detail.versions.slice(1).find(({ id }) => id === passage?.versionId);
  if (earlier && !(passage?.quote && detail.text.includes(passage.quote))) {
    return <EarlierText key={earlier.id} {...props} version={earlier} />;
  }
  return <Reader text={detail.text} passage={passage} formatted={formatted} />;
}
