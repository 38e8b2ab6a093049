import type { ReactNode } from 'react';
import { IS_MAC } from '../stores/commands.ts';

const SHOWN: Record<string, string> = {
  mod: IS_MAC ? '⌘' : 'Ctrl',
  alt: IS_MAC ? '⌥' : 'Alt',
  shift: '⇧',
  enter: '↵',
  escape: 'Esc',
  delete: 'Del',
  arrowleft: '←',
  arrowright: '→',
  arrowup: '↑',
  arrowdown: '↓',
};

export function showKeys(keys: string): string {
  return keys
    .split('+')
    .map((key) => SHOWN[key] ?? key.toUpperCase())
    .join(' ');
}

export function ariaKeys(keys: string | undefined): string | undefined {
  return keys?.replace('mod', IS_MAC ? 'Meta' : 'Control').replace(/\b\w/g, (letter) => letter.toUpperCase());
}

/** A key hint. It stays out of the control's name, which `aria-keyshortcuts` completes. */
export function Keys({ keys }: { keys: string }): ReactNode {
  return <span className="keys" aria-hidden data-keys={showKeys(keys)} />;
}
