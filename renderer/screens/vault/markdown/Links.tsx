import { ArrowUpRight, Landmark, Paperclip } from 'lucide-react';
import type { ComponentProps, ReactNode } from 'react';
import type { LinkTarget } from '../../../../main/features/vault/index.ts';
import { Text } from '../../../components/Text.tsx';
import { bridge, unwrap } from '../../../data/bridge.ts';
import { showFailure } from '../../../stores/toasts.ts';
import { type Address, isOutside, readUrl } from './address.ts';
import { resolveIn, useReading } from './reading.ts';

export function openOutside(url: string): void {
  unwrap(bridge.openExternal(url)).catch(showFailure);
}

export function canOpenOutside(url: string): boolean {
  return /^(https?|mailto):/i.test(url);
}

/** It wraps like text, as a button cannot, and has no address that the page could go to. */
export function Anchor({ onFollow, ...rest }: ComponentProps<'a'> & { onFollow: () => void }): ReactNode {
  function follow(event: { preventDefault(): void; stopPropagation(): void }): void {
    event.preventDefault();
    event.stopPropagation();
    onFollow();
  }
  return (
    // biome-ignore lint/a11y/useSemanticElements: an anchor needs an address
    <span
      role="link"
      tabIndex={0}
      onClick={follow}
      onKeyDown={(event) => event.key === 'Enter' && follow(event)}
      {...rest}
    />
  );
}

function describe(resolved: LinkTarget, target: string): string {
  if (resolved.kind === 'unresolved') return `Nothing in the vault is called “${target}”`;
  if (resolved.kind === 'record') return `The ${resolved.recordKind} “${resolved.title}”`;
  if (resolved.kind === 'attachment' || resolved.rivals.length === 0) return resolved.path;
  return `Opens ${resolved.path}, but could also mean ${resolved.rivals.join(', ')}`;
}

export function VaultLink({
  target = '',
  subpath,
  children,
}: Partial<Address> & { children?: ReactNode }): ReactNode {
  const { note, open } = useReading();
  const resolved = resolveIn(note, target);
  const name = 'id' in resolved && resolved.id === target ? resolved.title : target;
  const isAmbiguous = resolved.kind === 'note' && resolved.rivals.length > 0;
  return (
    <Anchor
      className="note-link"
      data-kind={isAmbiguous ? 'ambiguous' : resolved.kind}
      title={describe(resolved, target)}
      onFollow={() => open({ resolved, target, subpath })}
    >
      {resolved.kind === 'record' && <Landmark />}
      {resolved.kind === 'attachment' && <Paperclip />}
      {children ?? <Text>{[name, ...(subpath?.split('#') ?? [])].filter(Boolean).join(' › ')}</Text>}
    </Anchor>
  );
}

export function MarkdownLink({ href = '', children }: ComponentProps<'a'>): ReactNode {
  if (href && !isOutside(href)) return <VaultLink {...readUrl(href)}>{children}</VaultLink>;
  if (!canOpenOutside(href)) return <span title={href}>{children}</span>;
  return (
    <Anchor className="note-link" data-kind="outside" title={href} onFollow={() => openOutside(href)}>
      {children}
      <ArrowUpRight />
    </Anchor>
  );
}

export function Tag({ name }: { name: string }): ReactNode {
  const { openTag } = useReading();
  return (
    <Anchor className="note-tag" onFollow={() => openTag(name)}>
      <Text>{`#${name}`}</Text>
    </Anchor>
  );
}
