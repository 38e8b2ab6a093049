// The only addresses that Cairn hands to the system.
import { CairnError } from '../storage/index.ts';

/** Any other scheme could start a program, and a note's links may be anyone's. */
export function outsideAddress(text: string): string {
  const url = URL.parse(text);
  if (url && ['http:', 'https:', 'mailto:'].includes(url.protocol)) return url.href;
  throw new CairnError('forbidden', 'Cairn opens only web and mail links.');
}

export function obsidianAddress(file: string): string {
  return `obsidian://open?path=${encodeURIComponent(file)}`;
}
