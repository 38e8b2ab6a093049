import { z } from 'zod';
import { browseFolder } from '../../features/documents/index.ts';
import { CairnError } from '../../storage/index.ts';
import { startCapture } from '../capture-job.ts';
import { forPerson } from '../operation.ts';
import { place } from '../places.ts';
import type { DocumentDetail } from '../views.ts';

export const documentOperations = {
  folder_list: forPerson({
    access: 'read',
    input: z.strictObject({ path: place }),
    handle: ({ library }, { path }) => browseFolder(library, path),
  }),

  documents_list: forPerson({
    access: 'read',
    input: z.strictObject({}),
    handle: ({ library }) => library.list().map((source) => library.summary(source)),
  }),

  document_get: forPerson({
    access: 'read',
    input: z.strictObject({ id: z.string(), versionId: z.string().optional() }),
    handle({ library, reader }, { id, versionId }): DocumentDetail {
      const source = library.get(id);
      const version =
        versionId === undefined ? source?.newest : source?.versions.find((each) => each.id === versionId);
      if (!source || !version)
        throw new CairnError('not_found', 'There is no such document in this project.');
      return {
        document: library.summary(source),
        versions: source.versions.toReversed().map((each) => ({
          id: each.id,
          version: each.payload.number,
          capturedAt: each.recordedAt,
          origin: each.origin,
          size: each.payload.size,
        })),
        text: library.text(version),
        citedBy: reader.dependents(source.id).map((record) => ({
          record: reader.summary(record),
          quotes: record.payload.citations.flatMap((citation) =>
            citation.id === source.id ? (citation.passage?.quote ?? []) : [],
          ),
        })),
      };
    },
  }),

  documents_capture: forPerson({
    access: 'job',
    input: z.strictObject({ path: place }),
    handle: (context, { path }) => ({ jobId: startCapture(context, path).id }),
  }),

  withhold: forPerson({
    access: 'write',
    input: z.strictObject({ path: place, withheld: z.boolean() }),
    handle({ library, origin }, { path, withheld }) {
      // Captured files must be known by where they are now, or a rule on their new folder would miss them.
      library.lookForMoves();
      library.parts.withholding[withheld ? 'withhold' : 'share'](path, origin);
      return null;
    },
  }),

  jobs_list: forPerson({ access: 'read', input: z.strictObject({}), handle: ({ jobs }) => jobs.list() }),

  job_cancel: forPerson({
    access: 'read',
    input: z.strictObject({ id: z.string() }),
    handle({ jobs }, { id }) {
      jobs.cancel(id);
      return null;
    },
  }),
};
