/** Where a link within the vault leads, as it was written. */
export interface Address {
  target: string;
  subpath?: string;
}

export function isOutside(url: string): boolean {
  return /^([a-z][a-z\d+.-]*:|\/\/)/i.test(url);
}

/** Reads what stands between `[[` and `]]`. In a table the bar is written `\|`. */
export function readWikilink(inner: string): Address & { label?: string } {
  const [address = '', ...label] = inner.split(/\\?\|/);
  const [target = '', ...rest] = address.split('#');
  return {
    target: target.trim(),
    subpath: rest.join('#').trim() || undefined,
    label: label.join('|').trim() || undefined,
  };
}

function decoded(text: string): string {
  try {
    return decodeURIComponent(text);
  } catch {
    return text;
  }
}

export function readUrl(url: string): Address {
  const [target = '', ...rest] = url.split('#');
  return { target: decoded(target), subpath: decoded(rest.join('#')) || undefined };
}

/** An image's label may end in its size: `300`, or `Floor plan|300x200`. */
export function readImageLabel(label = ''): { alt: string; width?: number; height?: number } {
  const size = /(?:^|\|)\s*(\d+)(?:x(\d+))?$/.exec(label);
  if (!size) return { alt: label };
  return { alt: label.slice(0, size.index), width: Number(size[1]), height: Number(size[2]) || undefined };
}
