import {
  Bug,
  Check,
  ChevronRight,
  CircleCheck,
  CircleHelp,
  ClipboardList,
  Flame,
  Info,
  List,
  type LucideIcon,
  Pencil,
  Quote,
  TriangleAlert,
  X,
  Zap,
} from 'lucide-react';
import type { ReactNode } from 'react';

const LOOKS: [names: string, icon: LucideIcon, colour: string][] = [
  ['abstract summary tldr', ClipboardList, 'cyan'],
  ['info', Info, 'blue'],
  ['todo', CircleCheck, 'blue'],
  ['tip hint important', Flame, 'cyan'],
  ['success check done', Check, 'green'],
  ['question help faq', CircleHelp, 'orange'],
  ['warning caution attention', TriangleAlert, 'orange'],
  ['failure fail missing', X, 'red'],
  ['danger error', Zap, 'red'],
  ['bug', Bug, 'red'],
  ['example', List, 'purple'],
  ['quote cite', Quote, 'grey'],
];

/** A type that Obsidian does not know looks like a note. */
function lookOf(kind: string): { Icon: LucideIcon; colour: string } {
  const [, Icon = Pencil, colour = 'blue'] = LOOKS.find(([names]) => names.split(' ').includes(kind)) ?? [];
  return { Icon, colour };
}

interface CalloutProps {
  kind: string;
  /** `+` if it can be folded, and `-` if it starts so. */
  fold?: string;
  children: ReactNode;
}

export function Callout({ kind, fold, ...rest }: CalloutProps): ReactNode {
  const shared = {
    className: 'note-callout',
    'data-callout': kind,
    'data-colour': lookOf(kind).colour,
    ...rest,
  };
  return fold ? <details open={fold === '+'} {...shared} /> : <div role="note" {...shared} />;
}

export function CalloutTitle({ kind, fold, children }: CalloutProps): ReactNode {
  const { Icon } = lookOf(kind);
  const Title = fold ? 'summary' : 'div';
  return (
    <Title className="note-callout-title">
      <Icon />
      <span>{children}</span>
      {fold && <ChevronRight className="note-callout-fold" />}
    </Title>
  );
}
