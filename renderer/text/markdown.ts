import type { ElementContent } from 'hast';
import remarkCjkFriendly from 'remark-cjk-friendly/parseOnly';
import remarkGfm from 'remark-gfm';
import remarkParse from 'remark-parse';
import { unified } from 'unified';
import { describeInvisible, splitInvisible } from './invisible.ts';

/** The Markdown that documents and notes have in common. Call it for a processor to add to. */
export const commonMarkdown = unified()
  .use(remarkParse)
  .use(remarkGfm, { singleTilde: false })
  .use(remarkCjkFriendly)
  .freeze();

/** The text, with each invisible run replaced by a label. */
export function visible(text: string): ElementContent[] {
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
