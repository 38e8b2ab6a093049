import { z } from 'zod';
import { compressHistory, fitsFilter, JOURNAL_TYPES, standup } from '../../features/journal/index.ts';
import { matchingIds } from '../../features/recall/index.ts';
import { forPerson } from '../operation.ts';
import { typedPlace } from '../places.ts';
import { journalFields } from '../tools/journal-write.ts';

const day = z.iso.date();

export const journalOperations = {
  /** Newest first, with or without a query. */
  journal_list: forPerson({
    access: 'search',
    input: z.strictObject({
      types: z.array(z.enum(JOURNAL_TYPES)).optional(),
      tag: z.string().optional(),
      since: day.optional(),
      until: day.optional(),
      query: z.string().max(2000).optional(),
    }),
    handle(context, { query, ...filter }) {
      if (!query?.trim()) return context.journal.list(filter);
      return matchingIds(context, query, ['journal'])
        .sort()
        .reverse()
        .flatMap((id) => context.journal.get(id) ?? [])
        .filter((entry) => fitsFilter(entry, filter));
    },
  }),

  journal_add: forPerson({
    access: 'write',
    input: z.strictObject({ type: z.enum(JOURNAL_TYPES).exclude(['handoff']), ...journalFields }),
    handle({ journal, library, origin }, entry) {
      const files = entry.files.map((file) => typedPlace(library.parts.folder, file));
      return { id: journal.write({ ...entry, files, nextSteps: [], openQuestions: [] }, origin) };
    },
  }),

  /** Resolves a blocker or clears a handoff. `closed: false` takes that back. */
  journal_close: forPerson({
    access: 'write',
    input: z.strictObject({ id: z.string(), type: z.enum(['blocker', 'handoff']), closed: z.boolean() }),
    handle({ journal, origin }, { id, type, closed }) {
      journal.close(id, type, closed, origin);
      return null;
    },
  }),

  journal_standup: forPerson({
    access: 'read',
    input: z.strictObject({ since: day, until: day }),
    handle: ({ journal, reader }, { since, until }) => standup(journal, reader.standing, since, until),
  }),

  journal_history: forPerson({
    access: 'read',
    input: z.strictObject({ maxChars: z.number().int().min(100).max(20_000) }),
    handle: ({ journal }, { maxChars }) => compressHistory(journal.list(), maxChars),
  }),
};
