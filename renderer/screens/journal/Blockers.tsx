import { CircleCheck } from 'lucide-react';
import type { ReactNode } from 'react';
import type { JournalView } from '../../../main/features/journal/index.ts';
import { Button } from '../../components/Button.tsx';
import { EmptyState, Loaded } from '../../components/States.tsx';
import { useRead } from '../../data/operations.ts';
import { EntryBrowser } from './EntryBrowser.tsx';
import { openEntryDialog } from './EntryDialog.tsx';
import { isOpenBlocker } from './vocabulary.ts';

const headingOf = ({ resolved }: JournalView): string => (resolved ? 'Resolved' : 'Open');

export function Blockers(): ReactNode {
  const add = <Button onClick={() => openEntryDialog('blocker')}>Add a blocker</Button>;
  return (
    <Loaded query={useRead('journal_list', { types: ['blocker'] })}>
      {(blockers) =>
        blockers.length > 0 ? (
          <EntryBrowser
            label="Blockers"
            entries={[...blockers.filter(isOpenBlocker), ...blockers.filter(({ resolved }) => resolved)]}
            headingOf={headingOf}
          />
        ) : (
          <EmptyState icon={CircleCheck} title="Nothing is in the way" action={add}>
            When something holds the work up, you or an assistant can note it. It stays open here until it is
            resolved.
          </EmptyState>
        )
      }
    </Loaded>
  );
}
