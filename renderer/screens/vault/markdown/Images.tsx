import { useQuery } from '@tanstack/react-query';
import { Globe, ImageOff } from 'lucide-react';
import { type ComponentProps, type ReactNode, useEffect, useState } from 'react';
import { Text } from '../../../components/Text.tsx';
import { readOptions } from '../../../data/operations.ts';
import { readImageLabel } from './address.ts';
import { Anchor, canOpenOutside, openOutside } from './Links.tsx';

export function isImage(path: string): boolean {
  return /\.(png|jpe?g|gif|webp|avif|bmp|svg)$/i.test(path);
}

export function MissingImage({ children }: { children: string }): ReactNode {
  return (
    <span className="note-placeholder">
      <ImageOff />
      <Text>{children}</Text>
    </span>
  );
}

export function VaultImage({ path, label }: { path: string; label?: string }): ReactNode {
  const { data, isPending } = useQuery({
    ...readOptions('vault_image', { path }),
    meta: { pace: 'once' },
    gcTime: 5000,
  });
  const [url, setUrl] = useState<string>();
  const [broken, setBroken] = useState(false);
  useEffect(() => {
    if (!data) return;
    const made = URL.createObjectURL(new Blob([data.bytes], { type: data.mediaType }));
    setUrl(made);
    return () => URL.revokeObjectURL(made);
  }, [data]);
  if (broken || !(data || isPending)) return <MissingImage>{`${path} cannot be shown`}</MissingImage>;
  const { alt, ...size }: ComponentProps<'img'> = readImageLabel(label);
  return url && <img src={url} alt={alt || path} {...size} onError={() => setBroken(true)} />;
}

/** Loading it would tell its server that the note was read, so that is left to the person. */
export function RemoteImage({ url, label }: { url: string; label?: string }): ReactNode {
  const name = readImageLabel(label).alt || 'Image';
  if (!canOpenOutside(url)) return <MissingImage>{`${name} cannot be shown`}</MissingImage>;
  return (
    <Anchor
      className="note-placeholder"
      title={`Open ${url} in the browser`}
      onFollow={() => openOutside(url)}
    >
      <Globe />
      <Text>{`${name} · ${URL.parse(url)?.host ?? url}`}</Text>
    </Anchor>
  );
}
