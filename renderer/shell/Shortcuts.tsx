import type { ReactNode } from 'react';
import { Button } from '../components/Button.tsx';
import { Dialog } from '../components/Dialog.tsx';
import { showKeys } from '../components/Keys.tsx';
import { Section } from '../components/Layout.tsx';
import { type Command, currentCommands } from '../stores/commands.ts';
import { closeDialog, openDialog } from '../stores/overlay.ts';

function KeyList({ title, commands }: { title: string; commands: Command[] }): ReactNode {
  if (commands.length === 0) return null;
  return (
    <Section title={title}>
      <dl className="key-list">
        {commands.map(({ label, keys = '' }) => (
          <div key={keys} className="row">
            <dt className="grow">{label}</dt>
            <dd className="keys">{showKeys(keys)}</dd>
          </div>
        ))}
      </dl>
    </Section>
  );
}

export function openShortcuts(): void {
  const commands = currentCommands().filter(({ keys }) => keys);
  openDialog(
    <Dialog label="Keyboard shortcuts" light>
      <div className="dialog-header">
        <h2>Keyboard shortcuts</h2>
      </div>
      <div className="dialog-body key-lists">
        <KeyList title="On this screen" commands={commands.filter(({ anywhere }) => !anywhere)} />
        <KeyList title="Anywhere" commands={commands.filter(({ anywhere }) => anywhere)} />
      </div>
      <div className="dialog-footer dialog-close">
        <Button onClick={closeDialog}>Close</Button>
      </div>
    </Dialog>,
  );
}
