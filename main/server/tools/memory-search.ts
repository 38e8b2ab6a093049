import { z } from 'zod';
import { type SearchHit, search } from '../../features/recall/index.ts';
import { kindName, RECORD_KINDS, RecordReader } from '../../features/records/index.ts';
import { counted, moment, oneLine } from '../../features/text/index.ts';
import { parseArguments } from '../arguments.ts';
import { forAssistant } from '../operation.ts';
import { sectionsReply } from '../replies/budget.ts';
import { STATUS_LABELS } from '../replies/wording.ts';
import { query, readingTool, statusFilter, subject } from './inputs.ts';

// Published as plain strings to keep the tool list short; a wrong one is answered with the choices.
const FILTERS = z.object({
  kinds: z
    .array(
      z.preprocess((kind) => (kind === 'source' ? 'document' : kind), z.enum([...RECORD_KINDS, 'document'])),
    )
    .optional(),
  status: statusFilter,
  as_of: z
    .preprocess(
      (value) => (/^\d{4}-\d\d-\d\d$/.test(String(value)) ? `${value}T23:59:59.999Z` : value),
      moment,
    )
    .optional(),
});

function hitText(hit: SearchHit): string {
  const place = hit.kind === 'document' ? `${oneLine(hit.path ?? hit.title)}, line ${hit.line}` : hit.title;
  const flag = hit.flagged && hit.kind !== 'document' ? ' · NEEDS ANOTHER LOOK' : '';
  const passage = hit.passage === hit.title ? '' : `\n  “${hit.passage}”`;
  return `[${hit.id}] ${kindName(hit.kind)} · ${STATUS_LABELS[hit.status]}${flag}: ${place}${passage}`;
}

export const memorySearch = forAssistant({
  tool: {
    title: 'Search the memory',
    description:
      'Call when asked what was decided, agreed, learned or written, as in "where did we land on pricing?". Searches records and documents by keyword. kinds: decision, lesson, note, document… as_of: a past day, YYYY-MM-DD. limit: up to 20.',
  },
  access: 'search',
  input: z.strictObject({
    query,
    kinds: z.array(z.string()).max(20).optional(),
    subject,
    status: z.string().optional(),
    as_of: z.string().optional(),
    limit: z.number().int().min(1).max(20).default(8),
    ...readingTool,
  }),
  handle({ library, index, project }, args) {
    const {
      kinds,
      status,
      as_of: asOf,
    } = parseArguments(FILTERS, { kinds: args.kinds, status: args.status, as_of: args.as_of });
    const filter = {
      kinds: kinds?.length ? kinds : undefined,
      status,
      subject: args.subject,
      limit: args.limit + 1,
    };
    const found = search(new RecordReader(library, asOf), index, args.query, filter);
    const hits = found.slice(0, args.limit);
    const heading = [
      hits.length === 0
        ? 'Nothing matches. Try other words, or capture the files with document_capture.'
        : `${counted(hits.length, 'hit')}, best first.`,
      found.length > hits.length && 'More match; raise limit or narrow the query.',
      asOf && `As of ${asOf}, without documents that have changed since.`,
    ];
    const blocks = hits.map((hit) => ({ id: hit.id, text: () => hitText(hit) }));
    const section = { heading: heading.filter(Boolean).join(' '), noun: 'hit', blocks, share: 1 };
    return { text: sectionsReply({ project, maxChars: args.max_chars }, [section]), data: { hits } };
  },
});
