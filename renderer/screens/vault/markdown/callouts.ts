import type { Blockquote, Paragraph } from 'mdast';

const OPENING = /^\[!([^\]|\n]+)(?:\|[^\]\n]*)?\]([+-]?)[ \t]*/;

/** Turns a quotation that opens with `[!type]` into a callout. Line breaks must be nodes by now. */
export function readCallout(quote: Blockquote): void {
  const [first, ...rest] = quote.children;
  const text = first?.type === 'paragraph' ? first.children[0] : undefined;
  if (first?.type !== 'paragraph' || text?.type !== 'text') return;
  const [opening, written = '', fold = ''] = OPENING.exec(text.value) ?? [];
  if (!opening) return;
  text.value = text.value.slice(opening.length);
  const kind = written.trim().toLowerCase();
  const lineEnd = first.children.findIndex(({ type }) => type === 'break');
  const title = lineEnd < 0 ? first.children : first.children.slice(0, lineEnd);
  if (title.length === 1 && !text.value) text.value = kind.charAt(0).toUpperCase() + kind.slice(1);
  const body: Paragraph[] = lineEnd < 0 ? [] : [{ ...first, children: first.children.slice(lineEnd + 1) }];
  const hProperties = { kind, fold };
  quote.data = { hName: 'note-callout', hProperties };
  quote.children = [
    { type: 'paragraph', children: title, data: { hName: 'note-callout-title', hProperties } },
    ...body,
    ...rest,
  ];
}
