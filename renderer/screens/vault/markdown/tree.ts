// From a piece of a note to the tree of elements that shows it.
import type { Element, ElementContent, Properties, Root } from 'hast';
import type { Code, FootnoteReference, Root as Markdown } from 'mdast';
import { highlightMarkFromMarkdown } from 'mdast-util-highlight-mark';
import { newlineToBreak } from 'mdast-util-newline-to-break';
import { toString as textOf } from 'mdast-util-to-string';
import { highlightMark } from 'micromark-extension-highlight-mark';
import rehypeRaw from 'rehype-raw';
import rehypeSanitize from 'rehype-sanitize';
import remarkRehype, { type Options } from 'remark-rehype';
import { visit } from 'unist-util-visit';
import { commonMarkdown, visible } from '../../../text/markdown.ts';
import { readWikilink } from './address.ts';
import { readCallout } from './callouts.ts';
import { escapeOtherTags, type OwnTag, SCHEMA } from './html.ts';
import type { Outline } from './outline.ts';
import { type Mark, markSyntax, marksToTree } from './syntax.ts';

const NUMBERED = new Set(['paragraph', 'heading', 'listItem', 'blockquote', 'table', 'tableRow', 'code']);

function own(tagName: OwnTag, properties: Properties, text?: string): Element {
  return { type: 'element', tagName, properties, children: text ? [{ type: 'text', value: text }] : [] };
}

function markElement({ kind, value, data }: Mark): ElementContent | undefined {
  switch (kind) {
    case 'wikilink': {
      const { label, ...address } = readWikilink(value.replace(/^!?\[\[|\]\]$/g, ''));
      return value.startsWith('!')
        ? own('note-embed', { ...address, label })
        : own('note-link', address, label);
    }
    case 'tag': {
      const name = value.slice(1).replace(/\/+$/, '');
      return /\D/.test(name) ? own('note-tag', { name }) : { type: 'text', value };
    }
    case 'task':
      return data ? own('note-task', { ...data.hProperties }) : { type: 'text', value };
    case 'inlineFootnote':
      return own('note-footnote', { name: value });
    case 'formula':
      return own('note-formula', { source: value });
    case 'blockId':
      return undefined;
  }
}

const TO_ELEMENTS: Options = {
  allowDangerousHtml: true,
  handlers: {
    mark: (_, node: Mark) => markElement(node),
    highlight: (state, node) => ({
      type: 'element',
      tagName: 'mark',
      properties: {},
      children: state.all(node),
    }),
    footnoteReference: (_, node: FootnoteReference) =>
      own('note-footnote', { name: node.label?.toLowerCase() }),
    code: (_, { lang, value, data }: Code) =>
      own('note-code', { ...data?.hProperties, language: lang ?? undefined, source: value }),
  },
};

/** The piece, followed by what it calls on from elsewhere in the note. */
export function withDefinitions(text: string, { definitions, footnotes }: Outline): string {
  const needed = new Set<string>();
  for (const [, written = ''] of text.matchAll(/\[([^[\]\n]+)\]/g)) {
    const label = written.toLowerCase();
    const isFootnote = label.startsWith('^') && footnotes.some(({ key }) => key === label.slice(1));
    const definition = isFootnote ? `[${written}]: .` : definitions.get(label);
    if (definition) needed.add(definition);
  }
  return [text, ...needed].join('\n\n');
}

/** Returns whether the piece holds any HTML. */
function prepare(tree: Markdown, firstLine: number): boolean {
  let hasHtml = false;
  newlineToBreak(tree);
  visit(tree, (node, _, parent) => {
    const line = firstLine + (node.position?.start.line ?? 1) - 1;
    if (node.type === 'blockquote') readCallout(node);
    // A block that opens with a script or a component is source code, and reads best as that.
    const isBlock = parent?.type === 'root' || parent?.type === 'blockquote' || parent?.type === 'listItem';
    if (node.type === 'html' && isBlock && /^\s*&lt;/.test(escapeOtherTags(node.value)))
      Object.assign(node, { type: 'code', lang: 'html' });
    if (node.type === 'html') [node.value, hasHtml] = [escapeOtherTags(node.value), true];
    const lead = node.type === 'listItem' ? node.children[0] : undefined;
    const [task, ...words] = lead?.type === 'paragraph' ? lead.children : [];
    if (task?.type === 'mark' && task.kind === 'task') {
      const mark = task.value.slice(1, -1);
      if (words[0]?.type === 'text') words[0].value = words[0].value.trimStart();
      const taskLine = firstLine + (task.position?.start.line ?? 1) - 1;
      task.data = { hProperties: { mark, line: String(taskLine), label: textOf(words).trim() } };
      node.data = { hProperties: { dataTask: mark } };
    }
    if (NUMBERED.has(node.type) && node.position)
      node.data = { ...node.data, hProperties: { ...node.data?.hProperties, dataLine: line } };
  });
  return hasHtml;
}

function finish(parent: Root | Element): void {
  parent.children = (parent.children as ElementContent[]).flatMap((node) => {
    if (node.type === 'text') return visible(node.value);
    if (node.type !== 'element') return [];
    finish(node);
    // An embedded note has paragraphs of its own, which cannot stand inside another.
    if (
      node.tagName === 'p' &&
      node.children.some((child) => 'tagName' in child && child.tagName === 'note-embed')
    ) {
      node.tagName = 'div';
      node.properties.className = ['note-paragraph'];
    }
    return node;
  });
}

/** `line` is the note's line on which `source` begins. */
export function pieceTree(source: string, line: number): Root {
  const processor = commonMarkdown().use(function obsidian() {
    const data = this.data();
    data.micromarkExtensions?.push(highlightMark(), markSyntax(source));
    data.fromMarkdownExtensions?.push(highlightMarkFromMarkdown, marksToTree);
  });
  const markdown = processor.parse(source);
  const hasHtml = prepare(markdown, line);
  const tree = commonMarkdown()
    .use(remarkRehype, TO_ELEMENTS)
    .use(hasHtml ? [rehypeRaw, [rehypeSanitize, SCHEMA]] : [])
    .runSync(markdown) as Root;
  finish(tree);
  return tree;
}
