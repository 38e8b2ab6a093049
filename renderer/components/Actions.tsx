import type { ReactNode } from 'react';
import { type Command, useCommands } from '../stores/commands.ts';
import { Button, IconButton } from './Button.tsx';

export interface Action extends Command {
  variant?: 'primary';
  iconOnly?: boolean;
}

/** Buttons that are also commands, so that their keys work and the palette lists them. */
export function Actions({ actions }: { actions: Action[] }): ReactNode {
  useCommands(actions);
  return actions.map(({ label, icon, iconOnly, keys, variant, run }) => {
    const shared = { keys, variant, onClick: () => run() };
    return iconOnly && icon ? (
      <IconButton key={label} label={label} icon={icon} {...shared} />
    ) : (
      <Button key={label} icon={icon} {...shared}>
        {label}
      </Button>
    );
  });
}

export function ActionBar({ actions }: { actions: Action[] }): ReactNode {
  if (actions.length === 0) return null;
  return (
    <fieldset className="action-bar" aria-label="Actions">
      <Actions actions={actions} />
    </fieldset>
  );
}
