import { z } from 'zod';
import { timeline, waitingAsks } from '../../features/checkpoints/index.ts';
import { fitsSubject, hasStatus } from '../../features/recall/index.ts';
import {
  kindName,
  type OutcomeMetrics,
  outcomeMetrics,
  RECORD_KINDS,
  type RecordEntry,
  type RecordKind,
} from '../../features/records/index.ts';
import { flaggedGuidance, proposals } from '../../features/review/index.ts';
import { clip, oneLine } from '../../features/text/index.ts';
import { CairnError } from '../../storage/index.ts';
import { parseArguments } from '../arguments.ts';
import { taskOf } from '../checkpoint-jobs.ts';
import { type Context, forAssistant, type Reply } from '../operation.ts';
import { type Block, pageReply } from '../replies/budget.ts';
import { checkpointLine } from '../replies/checkpoint-wording.ts';
import {
  day,
  documentLine,
  listedRecord,
  requirementBlocks,
  requirementsHeading,
} from '../replies/wording.ts';
import { id, readingTool, statusFilter, subject } from './inputs.ts';
import { schemaBlocks } from './schema-view.ts';

const filters = z.object({ subject, status: z.string().max(40).optional(), episode: id.optional() });

type Listing = (context: Context, filter: z.output<typeof filters>) => { heading: string; blocks: Block[] };

function numbered(lines: string[]): Block[] {
  return lines.map((line, position) => ({ id: `line-${position + 1}`, text: () => line }));
}

function recordListing(
  title: string,
  select: (context: Context) => RecordEntry[],
  withWording = false,
): Listing {
  return (context, filter) => {
    const { reader } = context;
    const records = select(context).filter(
      (record) =>
        fitsSubject(record, filter.subject) &&
        hasStatus(
          filter.status,
          () => reader.standing.status(record),
          () => reader.flags.raised(record).length > 0,
        ) &&
        (filter.episode === undefined || reader.standing.target(record, 'episode')?.id === filter.episode),
    );
    return {
      heading: `${title}: ${records.length}`,
      blocks: records.map((record) => listedRecord(reader, record, withWording)),
    };
  };
}

function ofKinds(title: string, kinds: readonly RecordKind[]): Listing {
  return recordListing(`${title}, newest first`, ({ reader }) => reader.standing.all(kinds).reverse());
}

function everythingFlagged({ reader }: Context): RecordEntry[] {
  const guidance = flaggedGuidance(reader);
  const listed = new Set(guidance.map((record) => record.id));
  const others = reader.standing
    .all(RECORD_KINDS)
    .filter((record) => !listed.has(record.id) && reader.flags.raised(record).length > 0);
  return [...guidance, ...others.reverse()];
}

function metricsLine({
  taskType,
  subject: ownSubject,
  decisions,
  assessments,
  effort,
}: OutcomeMetrics): string {
  const counts = Object.entries(assessments).map(
    ([name, count]) => `${name === 'none' ? 'no outcome' : name} ${count}`,
  );
  const sums = Object.entries(effort).map(
    ([name, { total, measured }]) => `; ${name} ${total} in all (${measured} measured)`,
  );
  return `${oneLine(taskType)} · ${ownSubject} · decisions ${decisions}: ${counts.join(', ')}${sums.join('')}`;
}

const VIEWS = {
  requirements: ({ reader }) => {
    const earlier = reader.standing.approvedRequirements().slice(0, -1).reverse();
    return {
      heading: requirementsHeading(reader.standing.requirements()),
      blocks: numbered([
        ...requirementBlocks(reader).map((block) => block.text()),
        ...earlier.map(
          (old) =>
            `Replaced: version ${old.version} [${old.recordId}], approved on ${day(old.approvedAt ?? '')}`,
        ),
      ]),
    };
  },
  pending: (context, filter) => {
    const asks = waitingAsks(context.checkpoints.ledger).map(({ id: askId, checkpointId, reason }) => ({
      id: askId,
      text: () =>
        `[${askId}] restore request · for checkpoint [${checkpointId}]: ${clip(oneLine(reason), 160)}`,
    }));
    const blocks = [...asks, ...recordListing('', ({ reader }) => proposals(reader))(context, filter).blocks];
    return { heading: `Waiting for the person: ${blocks.length}`, blocks };
  },
  attention: recordListing('Flagged records and due follow-ups', everythingFlagged, true),
  decisions: ofKinds('Decisions', ['decision']),
  lessons: ofKinds('Lessons (only accepted ones are guidance)', ['lesson']),
  notes: ofKinds('Notes', ['note']),
  episodes: ofKinds('Episodes', ['episode']),
  records: ofKinds('Records', RECORD_KINDS),
  documents: ({ library }, filter) => {
    const documents = library
      .list()
      .filter((source) => fitsSubject(source, filter.subject))
      .map((source) => library.summary(source))
      .filter(({ state }) =>
        hasStatus(
          filter.status,
          () => state,
          () => state !== 'current',
        ),
      );
    return {
      heading: `Documents: ${documents.length}`,
      blocks: documents.map((document) => ({ id: document.id, text: () => documentLine(document) })),
    };
  },
  stats: ({ reader: { standing }, library }) => {
    const byKind = Map.groupBy(standing.all(RECORD_KINDS), (record) => record.kind);
    const lines = Array.from(byKind, ([kind, records]) => {
      const byStatus = Array.from(Map.groupBy(records, (record) => standing.status(record)));
      return `${kindName(kind)}: ${records.length} (${byStatus.map(([status, some]) => `${some.length} ${status}`).join(', ')})`;
    });
    return { heading: 'Totals', blocks: numbered([`document: ${library.list().length}`, ...lines]) };
  },
  metrics: ({ reader }, filter) => {
    const groups = outcomeMetrics(reader.standing).filter((group) => fitsSubject(group, filter.subject));
    return {
      heading: `Decisions by their latest outcome, for each task type and subject: ${groups.length} groups`,
      blocks: numbered(groups.map(metricsLine)),
    };
  },
  jobs: ({ jobs }) => ({
    heading: `Jobs, newest first: ${jobs.list().length}`,
    blocks: jobs.list().map((job) => ({
      id: job.id,
      text: () => `[${job.id}] ${job.label} · ${job.state} · ${job.summary ?? `${job.done} of ${job.total}`}`,
    })),
  }),
  schema: () => ({
    heading: 'Fields of each kind (? is optional; the rest are text unless noted)',
    blocks: schemaBlocks(),
  }),
} satisfies Record<string, Listing>;

async function checkpointListing(context: Context): Promise<ReturnType<Listing>> {
  const { checkpoints } = await timeline(taskOf(context));
  const blocks = checkpoints.map((checkpoint) => ({
    id: checkpoint.id,
    text: () => checkpointLine(checkpoint),
  }));
  return { heading: `Checkpoints, newest first: ${blocks.length}`, blocks };
}

export const memoryList = forAssistant({
  tool: {
    title: 'List the memory',
    description:
      'Call to go through one part of the memory. pending: waiting for the person. attention: flags and due follow-ups.',
  },
  access: 'scan',
  input: z.strictObject({
    view: z.enum([...(Object.keys(VIEWS) as [keyof typeof VIEWS]), 'checkpoints']),
    ...filters.shape,
    cursor: id.optional(),
    ...readingTool,
  }),
  async handle(context, { view, cursor, max_chars: maxChars, ...filter }) {
    const page = ({ heading, blocks }: ReturnType<Listing>): Reply => ({
      text: pageReply({ project: context.project, maxChars }, heading, blocks, cursor),
    });
    parseArguments(z.object({ status: statusFilter }), { status: filter.status });
    if (filter.episode !== undefined && context.reader.standing.record(filter.episode)?.kind !== 'episode') {
      throw new CairnError('not_found', '`episode` is not the id of an episode; find it with view=episodes.');
    }
    if (view === 'checkpoints') return page(await checkpointListing(context));
    return context.library.parts.ledger.database.read(() => page(VIEWS[view](context, filter)));
  },
});
