import type { Element, ElementContent, Root, RootContent } from 'hast';
import { type Components, toJsxRuntime } from 'hast-util-to-jsx-runtime';
import { type ComponentProps, memo, type ReactNode } from 'react';
import { Fragment, jsx, jsxs } from 'react/jsx-runtime';
import remarkRehype from 'remark-rehype';
import { Text } from '../../components/Text.tsx';
import { commonMarkdown, visible } from '../../text/markdown.ts';
import type { Span } from './blocks.ts';

const processor = commonMarkdown().use(remarkRehype, { allowDangerousHtml: true });

/** Nothing in a document loads or leads anywhere. */
const COMPONENTS: Partial<Components> = {
  a: ({ children, href }: ComponentProps<'a'>) => (
    <span className="document-link" title={href}>
      {children}
    </span>
  ),
  img: ({ alt }: ComponentProps<'img'>) => (
    <span className="muted">[Image{alt && <Text>{`: ${alt}`}</Text>}]</span>
  ),
  input: ({ checked }: ComponentProps<'input'>) => (checked ? '☑' : '☐'),
};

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
  const tree = processor.runSync(processor.parse(text));
  decorate(tree, text, { start, end });
  return (
    <div className="markdown" dir="auto">
      {toJsxRuntime(tree, { Fragment, jsx, jsxs, components: COMPONENTS })}
    </div>
  );
});
