import { ChevronDown, ChevronRight, ShieldOff, Square, SquareCheck, SquareMinus } from 'lucide-react';
import { type ReactNode, useMemo, useState } from 'react';
import type { PlanRow, RestorePlan, Unprotected } from '../../main/features/checkpoints/index.ts';
import { Badge, type Tone } from '../components/Badge.tsx';
import { EmptyState } from '../components/States.tsx';
import { Text } from '../components/Text.tsx';
import { VirtualList } from '../components/VirtualList.tsx';
import { sentenceCase } from '../text/format.ts';
import { FilePreview } from './FilePreview.tsx';
import { PATH_ROW_HEIGHT, PathRow } from './PathRow.tsx';
import { EFFECTS, type Effect } from './ticks.ts';

type Group = Effect | 'unprotected';

const GROUPS: Record<Group, { title: string; tone: Tone; meaning: string }> = {
  delete: {
    title: 'Will be deleted',
    tone: 'bad',
    meaning: 'These were not in the folder when the checkpoint was taken. Untick any that you want to keep.',
  },
  overwrite: {
    title: 'Will be overwritten',
    tone: 'warn',
    meaning: 'These have changed since. Untick any that should stay as they are now.',
  },
  rename: {
    title: 'Will be renamed',
    tone: 'info',
    meaning: 'These go back to their earlier spelling, and to their earlier contents.',
  },
  recreate: { title: 'Will come back', tone: 'good', meaning: 'These are not in the folder now.' },
  unprotected: {
    title: 'Not protected, so left alone',
    tone: 'neutral',
    meaning: 'Cairn has no copy of these, or could not make one now. The restore does not touch them.',
  },
};

/** A group's heading, or one path in it. `rows` are those that its tick box stands for. */
interface Line {
  key: string;
  group: Group;
  rows: PlanRow[];
  row?: PlanRow;
  left?: Unprotected;
}

const keyOf = (line: Line): string => line.key;
const isHeading = (line: Line): boolean => line.key === line.group;

export function failuresFirst(items: Unprotected[]): Unprotected[] {
  return items.toSorted((first, second) => Number(first.intended) - Number(second.intended));
}

function linesOf(plan: RestorePlan, closed: ReadonlySet<Group>): Line[] {
  function under(group: Group, rows: PlanRow[], lines: Line[]): Line[] {
    if (lines.length === 0) return [];
    return [{ key: group, group, rows }, ...(closed.has(group) ? [] : lines)];
  }
  const changes = EFFECTS.flatMap((group) =>
    under(
      group,
      plan[group],
      plan[group].map((row) => ({ key: `${group}/${row.path}`, group, rows: [row], row })),
    ),
  );
  const untouched = failuresFirst(plan.unprotected).map(
    (left, index): Line => ({ key: `unprotected/${index}`, group: 'unprotected', rows: [], left }),
  );
  return changes.concat(under('unprotected', [], untouched));
}

function LineDetail({
  line: { group, row, left },
  plan,
  spared,
}: {
  line: Line;
  plan: RestorePlan;
  spared: boolean;
}): ReactNode {
  if (left) {
    return (
      <EmptyState icon={ShieldOff} title="Left as it is">
        <Text>{left.path}</Text>: {left.explanation}.
      </EmptyState>
    );
  }
  if (!row) {
    return (
      <div className="padded stack">
        <h3>{GROUPS[group].title}</h3>
        <p className="muted">{GROUPS[group].meaning}</p>
      </div>
    );
  }
  return (
    <>
      <div className="row preview-title">
        <h3 className="grow path">
          <Text>{row.path}</Text>
        </h3>
        {spared ? (
          <Badge>Left as it is</Badge>
        ) : (
          <Badge tone={GROUPS[group].tone}>{GROUPS[group].title}</Badge>
        )}
      </div>
      <FilePreview
        before={{ id: 'now', path: row.from ?? row.path, label: 'Now' }}
        after={{
          id: plan.checkpointId,
          path: row.source ?? row.path,
          label: spared ? 'If you tick it' : 'Afterwards',
          absent: 'Deleted',
        }}
      />
    </>
  );
}

interface PlanListProps {
  plan: RestorePlan;
  unticked: ReadonlySet<number>;
  /** Rows that were not like this in the plan shown before. */
  unseen: ReadonlySet<number>;
  onTick: (rows: PlanRow[], ticked: boolean) => void;
}

/** Every path that a restore changes or leaves alone, beside a preview of the selected one. */
export function PlanList({ plan, unticked, unseen, onTick }: PlanListProps): ReactNode {
  const [closed, setClosed] = useState<ReadonlySet<Group>>(new Set());
  const [activeKey, setActiveKey] = useState<string>();
  const lines = useMemo(() => linesOf(plan, closed), [plan, closed]);
  const edited = useMemo(() => new Set(plan.editedSince), [plan]);
  const active = useMemo(
    () => lines.find(({ key }) => key === activeKey) ?? lines[1] ?? lines[0],
    [lines, activeKey],
  );

  const tickedIn = ({ rows }: Line): number =>
    rows.reduce((sum, { id }) => sum + Number(!unticked.has(id)), 0);
  function checkedOf(line: Line): boolean | 'mixed' | undefined {
    if (line.rows.length === 0) return undefined;
    const count = tickedIn(line);
    return count > 0 && (count === line.rows.length || 'mixed');
  }
  const toggle = (line: Line): void => onTick(line.rows, checkedOf(line) === false);
  function setOpen(group: Group, open: boolean): void {
    setClosed(open ? closed.difference(new Set([group])) : closed.union(new Set([group])));
    setActiveKey(group);
  }

  function tickBox(line: Line): ReactNode {
    const checked = checkedOf(line);
    const Box = checked === 'mixed' ? SquareMinus : checked ? SquareCheck : Square;
    return (
      <span
        className="tick-box"
        aria-hidden
        data-checked={checked}
        data-tone={GROUPS[line.group].tone}
        onClick={(event) => {
          event.stopPropagation();
          setActiveKey(line.key);
          toggle(line);
        }}
      >
        {checked === undefined ? <ShieldOff /> : <Box />}
      </span>
    );
  }

  function draw(line: Line): ReactNode {
    const { group, row, left } = line;
    if (left) {
      return (
        <div className="plan-line" data-group={group}>
          <PathRow path={left.path} type={left.type} note={sentenceCase(left.explanation)} />
        </div>
      );
    }
    if (row) {
      const note = row.from ? `Now called ${row.from}` : undefined;
      return (
        <div className="plan-line" data-group={group}>
          {tickBox(line)}
          <PathRow
            path={row.path}
            type={(row.restored ?? row.now)?.type ?? 'file'}
            note={row.maybeOpen ? 'May be open in another program. Close it first.' : note}
          >
            {unseen.has(row.id) && <Badge tone="info">Just changed</Badge>}
            {edited.has(row.path) && <Badge tone="warn">Edited since</Badge>}
          </PathRow>
        </div>
      );
    }
    const Chevron = closed.has(group) ? ChevronRight : ChevronDown;
    const total = plan[group].length.toLocaleString();
    const isWhole = group === 'unprotected' || checkedOf(line) === true;
    return (
      <div className="plan-heading" data-tone={GROUPS[group].tone}>
        {tickBox(line)}
        <strong>{GROUPS[group].title}</strong>{' '}
        <span className="count grow">
          {isWhole ? total : `${tickedIn(line).toLocaleString()} of ${total}`}
        </span>
        <Chevron className="muted" />
      </div>
    );
  }

  return (
    <div className="two-panes">
      <div className="split-list">
        <VirtualList
          secondary
          label="What the restore does"
          items={lines}
          keyOf={keyOf}
          rowHeight={PATH_ROW_HEIGHT}
          activeKey={active?.key}
          treeItem={(line) => ({
            'aria-level': isHeading(line) ? 1 : 2,
            'aria-expanded': isHeading(line) ? !closed.has(line.group) : undefined,
            'aria-checked': checkedOf(line),
          })}
          onActivate={(line) => setActiveKey(line.key)}
          onClickRow={(line) => isHeading(line) && setOpen(line.group, closed.has(line.group))}
          onKeyDown={(event) => {
            if (!active || ![' ', 'ArrowLeft', 'ArrowRight'].includes(event.key)) return;
            event.preventDefault();
            if (event.key === ' ') toggle(active);
            else setOpen(active.group, event.key === 'ArrowRight');
          }}
        >
          {draw}
        </VirtualList>
      </div>
      <section className="split-detail" aria-label="Preview">
        {active && <LineDetail line={active} plan={plan} spared={checkedOf(active) === false} />}
      </section>
    </div>
  );
}
