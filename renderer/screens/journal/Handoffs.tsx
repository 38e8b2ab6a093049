import { ArrowRightLeft, Copy } from 'lucide-react';
import type { ReactNode } from 'react';
import type { JournalView } from '../../../main/features/journal/index.ts';
import { Button } from '../../components/Button.tsx';
import { EmptyState, Loaded } from '../../components/States.tsx';
import { copyText } from '../../data/copy.ts';
import { useRead } from '../../data/operations.ts';
import { EntryBrowser, NoCurrentHandoff } from './EntryBrowser.tsx';
import { WITHOUT_HANDOFF } from './vocabulary.ts';

const REQUEST =
  'Write a handoff in Cairn’s journal: where the work stands, the next steps, the open questions and the files involved.';

const headingOf = ({ handoff }: JournalView): string => (handoff === 'current' ? 'Current' : 'Earlier');

export function Handoffs(): ReactNode {
  const copy = (
    <Button icon={Copy} onClick={() => copyText(REQUEST, 'Copied. Paste it into your chat.')}>
      Copy a request for one
    </Button>
  );
  return (
    <Loaded query={useRead('journal_list', { types: ['handoff'] })}>
      {(handoffs) =>
        handoffs.length > 0 ? (
          <EntryBrowser
            label="Handoffs"
            entries={handoffs}
            headingOf={headingOf}
            lead={handoffs[0]?.handoff !== 'current' && <NoCurrentHandoff />}
          />
        ) : (
          <EmptyState icon={ArrowRightLeft} title="No handoff yet" action={copy}>
            Before a chat ends, ask your assistant for a handoff: where the work stands and what comes next.{' '}
            {WITHOUT_HANDOFF}
          </EmptyState>
        )
      }
    </Loaded>
  );
}
