import type { LucideIcon } from 'lucide-react';
import type { ComponentProps, ReactNode } from 'react';
import { ariaKeys, Keys, showKeys } from './Keys.tsx';

interface ButtonProps extends ComponentProps<'button'> {
  variant?: 'primary' | 'danger' | 'plain' | 'quiet';
  icon?: LucideIcon;
  keys?: string;
}

export function Button({ variant = 'plain', icon: Icon, keys, children, ...rest }: ButtonProps): ReactNode {
  return (
    <button
      type="button"
      className="button"
      data-variant={variant}
      aria-keyshortcuts={ariaKeys(keys)}
      {...rest}
    >
      {Icon && <Icon />}
      {children}
      {keys && <Keys keys={keys} />}
    </button>
  );
}

export function IconButton({
  label,
  icon: Icon,
  keys,
  variant = 'quiet',
  ...rest
}: Omit<ButtonProps, 'children'> & { label: string; icon: LucideIcon }): ReactNode {
  return (
    <button
      type="button"
      className="button button-icon"
      data-variant={variant}
      aria-label={label}
      aria-keyshortcuts={ariaKeys(keys)}
      title={keys ? `${label} (${showKeys(keys)})` : label}
      {...rest}
    >
      <Icon />
    </button>
  );
}
