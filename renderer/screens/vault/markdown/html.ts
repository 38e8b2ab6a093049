// What HTML in a note may do: mark up text. It cannot run, load anything or bring styles.
import type { Options } from 'rehype-sanitize';

const HARMLESS = (
  'a abbr b blockquote br caption center cite code dd del details div dl dt em figcaption figure h1 h2 h3 h4 h5 h6 ' +
  'hr i img ins kbd li mark ol p pre q rp rt ruby s samp small span strike strong sub summary sup table tbody td ' +
  'tfoot th thead tr u ul var'
).split(' ');

/** The reader's own elements. A note cannot write them, since `escapeOtherTags` turns them into text. */
const OWN = {
  'note-link': ['target', 'subpath'],
  'note-embed': ['target', 'subpath', 'label'],
  'note-tag': ['name'],
  'note-task': ['mark', 'label', 'line'],
  'note-footnote': ['name'],
  'note-formula': ['source'],
  'note-code': ['language', 'source'],
  'note-callout': ['kind', 'fold'],
  'note-callout-title': ['kind', 'fold'],
};

export type OwnTag = keyof typeof OWN;

export const SCHEMA: Options = {
  tagNames: [...HARMLESS, ...Object.keys(OWN)],
  attributes: {
    ...OWN,
    '*': ['dataLine'],
    a: ['href'],
    abbr: ['title'],
    details: ['open'],
    img: ['src', 'alt', 'width'],
    li: ['dataTask'],
    ol: ['start'],
    td: ['align', 'colSpan', 'rowSpan'],
    th: ['align', 'colSpan', 'rowSpan'],
  },
  // Addresses never reach the page: links and images are drawn by components that check them.
  protocols: {},
  clobber: [],
};

const OTHER_TAG = new RegExp(String.raw`<(?!/?(?:${HARMLESS.join('|')})[\s/>])`, 'gi');

export function escapeOtherTags(html: string): string {
  return html.replace(OTHER_TAG, '&lt;');
}
