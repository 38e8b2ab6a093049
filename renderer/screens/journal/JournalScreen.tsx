import './journal.css';
import { Plus } from 'lucide-react';
import type { ReactNode } from 'react';
import { Actions } from '../../components/Actions.tsx';
import { Screen } from '../../components/Layout.tsx';
import { TabGroup, TabList, TabPanel } from '../../components/Tabs.tsx';
import { adjust, usePlace } from '../../stores/navigation.ts';
import { Blockers } from './Blockers.tsx';
import { DayView } from './DayView.tsx';
import { openEntryDialog } from './EntryDialog.tsx';
import { useOpenBlockers } from './entries.ts';
import { Handoffs } from './Handoffs.tsx';
import { HistoryView } from './HistoryView.tsx';
import type { JournalTab } from './place.ts';
import { StandupView } from './StandupView.tsx';
import { Timeline } from './Timeline.tsx';

const VIEWS: Record<JournalTab, { label: string; View: () => ReactNode }> = {
  timeline: { label: 'Timeline', View: Timeline },
  day: { label: 'Day', View: DayView },
  handoff: { label: 'Handoff', View: Handoffs },
  blockers: { label: 'Blockers', View: Blockers },
  standup: { label: 'Standup', View: StandupView },
  history: { label: 'History', View: HistoryView },
};

export function JournalScreen(): ReactNode {
  const { tab = 'timeline' } = usePlace('journal');
  const blockerCount = useOpenBlockers().length;
  const tabs = Object.entries(VIEWS).map(([value, { label }]) => ({
    value,
    label,
    count: value === 'blockers' ? blockerCount : undefined,
  }));
  const run = (): void => openEntryDialog(tab === 'blockers' ? 'blocker' : undefined);
  const { View } = VIEWS[tab];
  return (
    <TabGroup value={tab} onChange={(next) => adjust('journal', { tab: next, id: undefined })}>
      <Screen
        title="Journal"
        tabs={<TabList label="Journal views" tabs={tabs} />}
        actions={<Actions actions={[{ label: 'New entry', keys: 'n', icon: Plus, run }]} />}
      >
        <TabPanel value={tab}>
          <View />
        </TabPanel>
      </Screen>
    </TabGroup>
  );
}
