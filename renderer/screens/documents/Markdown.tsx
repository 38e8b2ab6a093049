import type { Element, ElementContent, Root, RootContent } from 'hast';
import { memo, type ReactNode } from 'react';
import ReactMarkdown, { type Components } from 'react-markdown';
import remarkGfm from 'remark-gfm';
import { Text } from '../../components/Text.tsx';
import { describeInvisible, splitInvisible } from '../../text/invisible.ts';
import type { Span } from './blocks.ts';

/** Nothing in a document loads or leads anywhere. */
const COMPONENTS: Components = {
  a: ({ children, href }) => (
    <span className="document-link" title={href}>
      {children}
    </span>
  ),
  img: ({ alt }) => <span className="muted">[Image{alt && <Text>{`: ${alt}`}</Text>}]</span>,
  input: ({ checked }) => (checked ? '☑' : '☐'),
};

function visible(text: string): ElementContent[] {
  return splitInvisible(text).map((run) =>
    run.hidden
      ? {
          type: 'element',
          tagName: 'span',
          properties: { className: ['invisible-run'] },
          children: [{ type: 'text', value: describeInvisible(run.text) }],
        }
      : { type: 'text', value: run.text },
  );
}

/** Where the highlight falls in a node's text, which lacks the escapes and indents of its source. */
function within(value: string, written: string, span: Span): Span {
  const found = { start: value.length, end: value.length };
  let cursor = 0;
  for (let index = 0; index < value.length; index++) {
    const at = written.indexOf(value.charAt(index), cursor);
    if (at >= 0) cursor = at + 1;
    if (cursor > span.start) found.start = Math.min(found.start, index);
    if (cursor > span.end) return { start: found.start, end: index };
  }
  return found;
}

/** Turns HTML into plain text, labels invisible characters and marks the cited passage. */
function decorate(parent: Root | Element, source: string, span: Span): void {
  parent.children = (parent.children as RootContent[]).flatMap((node): ElementContent[] => {
    if (node.type === 'element') decorate(node, source, span);
    if (!('value' in node)) return [node as ElementContent];
    const position = node.position ?? (node.value.trim() ? parent.position : undefined);
    const [from = 0, to = 0] = [position?.start.offset, position?.end.offset];
    if (to <= span.start || from >= span.end || from === to) return visible(node.value);
    const { start, end } = within(node.value, source.slice(from, to), {
      start: span.start - from,
      end: span.end - from,
    });
    return [
      ...visible(node.value.slice(0, start)),
      { type: 'element', tagName: 'mark', properties: {}, children: visible(node.value.slice(start, end)) },
      ...visible(node.value.slice(end)),
    ];
  });
}

/** `start` and `end` bound the passage to mark, as offsets in `text`. */
export const Markdown = memo(function Markdown({ text, start, end }: { text: string } & Span): ReactNode {
  return (
    <div className="markdown" dir="auto">
      <ReactMarkdown
        components={COMPONENTS}
        remarkPlugins={[remarkGfm]}
        rehypePlugins={[() => (tree: Root) => decorate(tree, text, { start, end })]}
      >
        {text}
      </ReactMarkdown>
    </div>
  );
});
