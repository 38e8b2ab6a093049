import remarkParse from 'remark-parse';
import { unified } from 'unified';

const markdown = unified().use(remarkParse);

function blocksOf(text: string): string[] {
  return markdown
    .parse(text)
    .children.map(({ position }) => text.slice(position?.start.offset, position?.end.offset));
}

const squeezed = (block: string): string => block.trim().replace(/\s+/g, ' ');

/** The paragraphs, lists and other blocks of `other` that `kept` does not have. */
export function missingBlocks(kept: string, other: string): string[] {
  const known = new Set(blocksOf(kept).map(squeezed));
  return blocksOf(other).filter((block) => !known.has(squeezed(block)));
}

export function withAddition(text: string, addition: string): string {
  return addition.trim() ? `${text.trimEnd()}\n\n${addition.trimEnd()}\n` : text;
}
