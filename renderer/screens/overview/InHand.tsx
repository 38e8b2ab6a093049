import type { ReactNode } from 'react';
import type { JournalView } from '../../../main/features/journal/index.ts';
import { Age } from '../../components/Age.tsx';
import { Columns, Section } from '../../components/Layout.tsx';
import { Text } from '../../components/Text.tsx';
import { useRead } from '../../data/operations.ts';
import { OriginLabel } from '../../records/Labels.tsx';
import { LinkList } from '../../records/LinkList.tsx';
import { follow } from '../../stores/navigation.ts';
import { plural } from '../../text/format.ts';
import { EntryIcon, EntryLink } from '../journal/Entry.tsx';
import { useOpenBlockers } from '../journal/entries.ts';

function Handoff({ handoff }: { handoff: JournalView }): ReactNode {
  const [next, ...later] = handoff.nextSteps;
  return (
    <button type="button" onClick={() => follow({ screen: 'journal', journal: { tab: 'handoff' } })}>
      <EntryIcon entry={handoff} />
      <span className="grow">
        <span className="record-link-title">
          <Text>{handoff.title}</Text>
        </span>
        {next && (
          <span className="record-link-note">
            <span>
              Next: <Text>{next}</Text> {later.length > 0 && `(and ${plural(later.length, 'more step')})`}
            </span>
          </span>
        )}
        <span className="byline">
          <OriginLabel origin={handoff.origin} />
          <Age of={handoff.at} />
        </span>
      </span>
    </button>
  );
}

/** Where the work stands, by the journal. */
export function InHand(): ReactNode {
  const handoff = useRead('journal_list', { types: ['handoff'] }).data?.find(
    (each) => each.handoff === 'current',
  );
  const blockers = useOpenBlockers();
  if (!handoff && blockers.length === 0) return null;
  return (
    <Columns>
      {handoff && (
        <Section title="Current handoff">
          <ul className="card record-links">
            <li>
              <Handoff handoff={handoff} />
            </li>
          </ul>
        </Section>
      )}
      {blockers.length > 0 && (
        <Section title="Open blockers">
          <LinkList items={blockers} keyOf={({ id }) => id} limit={3}>
            {(entry) => <EntryLink entry={entry} />}
          </LinkList>
        </Section>
      )}
    </Columns>
  );
}
