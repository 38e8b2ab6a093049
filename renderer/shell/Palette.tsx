import { Command as Menu } from 'cmdk';
import { FileText, Search } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { flushSync } from 'react-dom';
import type { SearchHit } from '../../main/features/recall/index.ts';
import type { RecordStatus } from '../../main/features/records/index.ts';
import { Dialog } from '../components/Dialog.tsx';
import { Keys } from '../components/Keys.tsx';
import { Text } from '../components/Text.tsx';
import { useRead } from '../data/operations.ts';
import { FlagBadge, StatusBadge } from '../records/Labels.tsx';
import { openDocument, openRecord } from '../records/links.ts';
import { KINDS } from '../records/vocabulary.ts';
import { type Command, currentCommands } from '../stores/commands.ts';
import { closeDialog, openDialog } from '../stores/overlay.ts';
import { withoutMarks } from '../text/excerpt.ts';

function choose(run: () => void): void {
  // Closed first, so that what it runs can open a dialog or take the focus.
  flushSync(closeDialog);
  run();
}

function Hit({
  hit: { id, kind, title, path, line, status, flagged, passage },
}: {
  hit: SearchHit;
}): ReactNode {
  const Icon = kind === 'document' ? FileText : KINDS[kind].icon;
  const place = kind === 'document' ? (path ?? 'Text') : KINDS[kind].label;
  const gist = withoutMarks(passage.startsWith(title) ? passage.slice(title.length) : passage).trim();
  const open = (): void => (kind === 'document' ? openDocument(id, { line }) : openRecord(id));
  return (
    <Menu.Item value={id} onSelect={() => choose(open)}>
      <Icon />
      <div className="grow">
        <div className="truncate">
          <Text>{title}</Text>
        </div>
        <div className="truncate muted small">
          <Text>{[place, gist].filter(Boolean).join(' · ')}</Text>
        </div>
      </div>
      {flagged ? <FlagBadge /> : kind !== 'document' && <StatusBadge status={status as RecordStatus} />}
    </Menu.Item>
  );
}

function Palette({ commands }: { commands: Command[] }): ReactNode {
  const [typed, setTyped] = useState('');
  const [pointedAt, setPointedAt] = useState('');
  const words = typed.trim();
  const search = useRead('search', { query: words }, words !== '');
  const hits = words ? (search.data ?? []) : [];
  const starts = words.toLowerCase().split(/\s+/);
  const matching = commands.filter(({ label }) =>
    starts.every((start) => ` ${label.toLowerCase()}`.includes(` ${start}`)),
  );
  // Results arrive after the typing, so the first is chosen here until the person moves.
  const values = [...matching.map(({ label }) => label), ...hits.map(({ id }) => id)];
  return (
    <Dialog label="Search and commands" className="palette" light>
      <Menu
        label="Search and commands"
        className="fill"
        shouldFilter={false}
        vimBindings={false}
        loop
        value={values.includes(pointedAt) ? pointedAt : (values[0] ?? '')}
        onValueChange={setPointedAt}
      >
        <div className="palette-input">
          <Search />
          <Menu.Input
            placeholder="Search this project, or type a command"
            value={typed}
            onValueChange={setTyped}
          />
          <Keys keys="escape" />
        </div>
        <Menu.List label="Results" hidden={values.length === 0}>
          {matching.length > 0 && (
            <Menu.Group heading="Commands">
              {matching.map(({ label, icon: Icon, keys, run }) => (
                <Menu.Item key={label} value={label} onSelect={() => choose(run)}>
                  {Icon && <Icon />}
                  <span className="grow truncate">{label}</span>
                  {keys && <Keys keys={keys} />}
                </Menu.Item>
              ))}
            </Menu.Group>
          )}
          {hits.length > 0 && (
            <Menu.Group heading="In this project">
              {hits.map((hit) => (
                <Hit key={hit.id} hit={hit} />
              ))}
            </Menu.Group>
          )}
        </Menu.List>
        {values.length === 0 && (
          <p className="palette-empty" role="status">
            {search.error?.message ??
              (search.isFetching ? 'Searching…' : 'Nothing matches. Try other words.')}
          </p>
        )}
      </Menu>
    </Dialog>
  );
}

export function openPalette(): void {
  openDialog(<Palette commands={currentCommands().filter((command) => !command.hideInPalette)} />);
}
