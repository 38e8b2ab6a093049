import './upkeep.css';
import { CircleCheck, LoaderCircle } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { create } from 'zustand';
import type { Upkeep } from '../../../../main/features/upkeep/index.ts';
import { Button } from '../../../components/Button.tsx';
import { EmptyState, Loaded } from '../../../components/States.tsx';
import { TabGroup, TabList, TabPanel } from '../../../components/Tabs.tsx';
import { VirtualFlow } from '../../../components/VirtualFlow.tsx';
import { BrokenLink, Cluster, Conflict, Duplicate, Orphan } from './cards.tsx';
import { checkAgain, useFindings } from './findings.ts';

type Kind = keyof Upkeep;

interface Wording<Finding> {
  label: string;
  about: string;
  none: string;
  height: number;
  Card: (props: { finding: Finding }) => ReactNode;
}

type Findings = { [K in Kind]: Upkeep[K][number] };

const KINDS: { [K in Kind]: Wording<Findings[K]> } = {
  duplicates: {
    label: 'Duplicates',
    about: 'Pairs of notes that say much the same. Compare them to merge them.',
    none: 'No duplicates found',
    height: 124,
    Card: Duplicate,
  },
  conflicts: {
    label: 'Conflicts',
    about:
      'Sentences that may contradict a requirement, or a decision or constraint that you approved. Only the wording is compared, so judge each yourself.',
    none: 'No conflicts found',
    height: 170,
    Card: Conflict,
  },
  clusters: {
    label: 'Clusters',
    about:
      'Three or more lessons, mistakes, incidents, reviews or task notes that share a tag, and have no pattern note yet.',
    none: 'No clusters found',
    height: 170,
    Card: Cluster,
  },
  brokenLinks: {
    label: 'Links',
    about: 'Links that lead nowhere, or could mean more than one note.',
    none: 'Every link works',
    height: 58,
    Card: BrokenLink,
  },
  orphans: {
    label: 'Orphans',
    about: 'Notes that link to no other, and that no other links to.',
    none: 'No orphans found',
    height: 58,
    Card: Orphan,
  },
};

const KIND_NAMES = Object.keys(KINDS) as Kind[];

/** Kept while a note is open, so that Back returns to the same list. */
const useChosen = create<{ kind?: Kind }>(() => ({}));

function List<K extends Kind>({ kind, findings }: { kind: K; findings: Findings[K][] }): ReactNode {
  const { label, about, none, height, Card }: Wording<Findings[K]> = KINDS[kind];
  if (findings.length === 0) {
    return (
      <EmptyState icon={CircleCheck} title={none}>
        {about}
      </EmptyState>
    );
  }
  return (
    <>
      <p className="muted upkeep-about">{about}</p>
      <VirtualFlow label={label} items={findings} estimateHeight={() => height} padding={[4, 32]}>
        {(finding) => <Card finding={finding} />}
      </VirtualFlow>
    </>
  );
}

function Lists({ upkeep }: { upkeep: Upkeep }): ReactNode {
  // Settled once, so that dealing with a list's last suggestion does not switch to another list.
  const [first] = useState(() => KIND_NAMES.find((each) => upkeep[each].length > 0) ?? 'duplicates');
  const kind = useChosen((chosen) => chosen.kind) ?? first;
  const tabs = KIND_NAMES.map((value) => ({ value, label: KINDS[value].label, count: upkeep[value].length }));
  return (
    <TabGroup value={kind} onChange={(next) => useChosen.setState({ kind: next })}>
      <TabList label="Kinds of suggestion" tabs={tabs} />
      <TabPanel value={kind}>
        <List kind={kind} findings={upkeep[kind]} />
      </TabPanel>
    </TabGroup>
  );
}

export function UpkeepPane(): ReactNode {
  const query = useFindings();
  return (
    <section className="fill upkeep" aria-label="Upkeep">
      <div className="row upkeep-header">
        <div className="grow">
          <h2 className="page-title">Upkeep</h2>
          <p className="muted">Cairn only suggests. You decide.</p>
        </div>
        <Button aria-disabled={query.isFetching} onClick={() => query.isFetching || void checkAgain()}>
          {query.isFetching && <LoaderCircle className="spin" />}
          {query.isFetching ? 'Checking…' : 'Check again'}
        </Button>
      </div>
      <Loaded query={query}>{(upkeep) => <Lists upkeep={upkeep} />}</Loaded>
    </section>
  );
}
