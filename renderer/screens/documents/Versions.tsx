import { useQuery } from '@tanstack/react-query';
import { History } from 'lucide-react';
import { type ReactNode, useMemo, useState } from 'react';
import type { DocumentDetail } from '../../../main/server/views.ts';
import { Button } from '../../components/Button.tsx';
import { DiffLine } from '../../components/Diff.tsx';
import { Select } from '../../components/Form.tsx';
import { EmptyState, Loaded } from '../../components/States.tsx';
import { VirtualFlow } from '../../components/VirtualFlow.tsx';
import { readOptions } from '../../data/operations.ts';
import { originName } from '../../records/vocabulary.ts';
import { type DiffRow, diffRows } from '../../text/diff.ts';
import { formatMoment, plural } from '../../text/format.ts';

const CONTEXT = 2;
const MAX_LINE = 8000;

function linesOf(text: string): string[] {
  const pieces = new RegExp(`.{1,${MAX_LINE}}`, 'gsu');
  return text.split(/\r?\n/).flatMap((line) => (line.length > MAX_LINE ? (line.match(pieces) ?? []) : line));
}

/** Keeps the changes and a little around them. A number stands for that many unchanged lines. */
function fold(rows: DiffRow[]): (DiffRow | number)[] {
  const folded: (DiffRow | number)[] = [];
  for (const [index, row] of rows.entries()) {
    const nearChange = rows
      .slice(Math.max(0, index - CONTEXT), index + CONTEXT + 1)
      .some(({ type }) => type !== 'same');
    const last = folded.at(-1);
    if (nearChange) folded.push(row);
    else if (typeof last === 'number') folded[folded.length - 1] = last + 1;
    else folded.push(1);
  }
  return folded;
}

function Changes({ before, after }: { before: string; after: string }): ReactNode {
  const rows = useMemo(() => fold(diffRows(linesOf(before), linesOf(after))), [before, after]);
  if (rows.every((row) => typeof row === 'number')) {
    return (
      <EmptyState icon={History} title="The wording is the same">
        Only line endings or the way the file is saved changed.
      </EmptyState>
    );
  }
  return (
    <VirtualFlow label="Changes from the version before" items={rows} estimateHeight={() => 28}>
      {(row) =>
        typeof row === 'number' ? (
          <p className="diff-gap">{plural(row, 'unchanged line')}</p>
        ) : (
          <DiffLine row={row} />
        )
      }
    </VirtualFlow>
  );
}

function Comparison({ id, beforeId, afterId }: { id: string; beforeId: string; afterId: string }): ReactNode {
  const before = useQuery(readOptions('document_get', { id, versionId: beforeId }));
  const after = useQuery(readOptions('document_get', { id, versionId: afterId }));
  return (
    <Loaded query={before}>
      {(old) => (
        <Loaded query={after}>
          {({ text }) => <Changes key={afterId} before={old.text} after={text} />}
        </Loaded>
      )}
    </Loaded>
  );
}

export function Versions({
  detail: { document, versions },
  onRead,
}: {
  detail: DocumentDetail;
  onRead: (versionId: string) => void;
}): ReactNode {
  const [chosenId, setChosenId] = useState<string>();
  const index = Math.max(
    0,
    versions.findIndex(({ id }) => id === chosenId),
  );
  const [chosen, previous] = versions.slice(index);
  if (!chosen) return null;
  const options = versions.map(({ id, version, capturedAt, origin }) => ({
    value: id,
    label: `Version ${version} · ${formatMoment(capturedAt)} · ${originName(origin)}`,
  }));
  return (
    <>
      <div className="document-notices row">
        <Select label="Version" value={chosen.id} options={options} onChange={setChosenId} />
        <Button onClick={() => onRead(chosen.id)}>Read this version</Button>
      </div>
      {previous ? (
        <Comparison id={document.id} beforeId={previous.id} afterId={chosen.id} />
      ) : (
        <EmptyState icon={History} title="This is the first version">
          When the document changes, Cairn keeps both versions and shows the difference here.
        </EmptyState>
      )}
    </>
  );
}
