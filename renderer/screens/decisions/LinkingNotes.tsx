import { FileText, Link } from 'lucide-react';
import type { ReactNode } from 'react';
import type { RecordView } from '../../../main/features/records/index.ts';
import { Button } from '../../components/Button.tsx';
import { Section } from '../../components/Layout.tsx';
import { Text } from '../../components/Text.tsx';
import { copyText } from '../../data/copy.ts';
import { useRead } from '../../data/operations.ts';
import { LinkList } from '../../records/LinkList.tsx';
import { KINDS } from '../../records/vocabulary.ts';
import { useCommands } from '../../stores/commands.ts';
import { openNote } from '../../stores/navigation.ts';

/** A line of Markdown as it reads, with words in place of records' ids. */
function readable(line: string, { id, kind }: RecordView): string {
  return line
    .replace(/!?\[\[([^\]|]*?)(?:\\?\|([^\]]*))?\]\]/g, (_link, target: string, label?: string) => {
      if (label) return label;
      if (target === id) return `this ${KINDS[kind].label.toLowerCase()}`;
      return /^[0-9a-z]{26}$/.test(target) ? 'another record' : target;
    })
    .replace(/^[\s>*+-]+|\*\*/g, '');
}

function Backlinks({ record }: { record: RecordView }): ReactNode {
  const { data: backlinks } = useRead('note_backlinks', { id: record.id });
  const label = 'Copy link for a note';
  const run = (): void => copyText(`[[${record.id}]]`, 'Copied. Paste it into a note.');
  useCommands([{ label, icon: Link, run }]);
  const copy = (
    <Button variant="quiet" icon={Link} onClick={run}>
      {label}
    </Button>
  );
  return (
    <Section title="Notes that link here" aside={copy}>
      {backlinks?.length === 0 && <p className="muted">None yet.</p>}
      {backlinks && backlinks.length > 0 && (
        <LinkList items={backlinks} keyOf={({ note }) => note.id}>
          {({ note, mentions: [mention] }) => (
            <button type="button" onClick={() => openNote(note.id, { line: mention?.line })}>
              <FileText className="muted" />
              <span className="grow">
                <span className="record-link-title">
                  <Text>{note.title}</Text>
                </span>
                <span className="record-link-note">
                  <Text>{readable(mention?.text ?? '', record)}</Text>
                </span>
              </span>
            </button>
          )}
        </LinkList>
      )}
    </Section>
  );
}

export function LinkingNotes({ record }: { record: RecordView }): ReactNode {
  return (record.kind === 'decision' || record.kind === 'lesson') && <Backlinks record={record} />;
}
