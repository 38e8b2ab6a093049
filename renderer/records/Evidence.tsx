import { ArrowUpRight, EyeOff, FileText } from 'lucide-react';
import type { ReactNode } from 'react';
import type { CitationView } from '../../main/features/records/index.ts';
import { Badge } from '../components/Badge.tsx';
import { Section } from '../components/Layout.tsx';
import { Text } from '../components/Text.tsx';
import { openDocument, openRecord } from './links.ts';
import { KINDS } from './vocabulary.ts';

/** The text around a quotation is only there for bearings, so Markdown's marks are left out of it. */
function tidy(context: string): string {
  return context.replace(/^#{1,6} |\*\*/gm, '').replace(/(\r?\n){2,}/g, '\n');
}

function Citation({ citation }: { citation: CitationView }): ReactNode {
  const { target, quote, before = '', after = '', line, reason } = citation;
  const isDocument = target.type === 'document';
  const Icon = isDocument ? FileText : KINDS[target.kind].icon;
  function open(): void {
    if (target.type === 'document') openDocument(target.id, { quote, line, versionId: target.versionId });
    else openRecord(target.id);
  }
  return (
    <li className="card citation">
      <button type="button" className="citation-source" onClick={open}>
        <Icon />
        <span className="truncate grow">
          <Text>{(isDocument && target.path) || target.title}</Text>
        </span>
        {citation.withheld && <Badge icon={EyeOff}>Withheld</Badge>}
        <ArrowUpRight />
      </button>
      {quote && (
        <blockquote className="prose" dir="auto">
          <Text>{tidy(before).trimStart()}</Text>
          <mark>
            <Text>{quote}</Text>
          </mark>
          <Text>{tidy(after).trimEnd()}</Text>
        </blockquote>
      )}
      {(reason || !quote) && (
        <p className="citation-reason">
          <Text>{reason ?? 'Cited as a whole, with no quotation.'}</Text>
        </p>
      )}
    </li>
  );
}

export function Evidence({ evidence }: { evidence: CitationView[] }): ReactNode {
  return (
    <Section title="Evidence">
      {evidence.length === 0 ? (
        <p className="no-evidence">No source was given.</p>
      ) : (
        <ul className="stack">
          {evidence.map((citation, index) => (
            <Citation key={index} citation={citation} />
          ))}
        </ul>
      )}
    </Section>
  );
}
