import { z } from 'zod';
import { CairnError } from '../../storage/index.ts';
import {
  captureFile,
  type Passage,
  type QuotableText,
  reachablePath,
  type Source,
  type Version,
} from '../documents/index.ts';
import type { Origin, Subject } from '../ledger/index.ts';
import { clip, oneLine } from '../text/index.ts';
import { type Citation, textOf } from './entries.ts';
import { text } from './fields.ts';
import type { RecordReader } from './reader.ts';

export const evidenceList = z
  .array(
    z.strictObject({
      source: z.string().trim().min(1).max(1000),
      quote: text.optional(),
      reason: text.optional(),
    }),
  )
  .max(20);

export type Evidence = z.output<typeof evidenceList>[number];

function quoted(quotable: QuotableText, quote: string, where: string): Passage {
  const passage = quotable.find(quote);
  if (passage) return passage;
  const nearest = quotable.nearest(quote, 0.2);
  throw new CairnError(
    'invalid',
    nearest
      ? `${where}.quote is not in that source; quote it word for word. The nearest passage, at line ${nearest.line}, is: “${clip(oneLine(nearest.quote), 600)}”`
      : `${where}.quote is not in that source, and nothing like it is; read the source again or leave the quote out.`,
  );
}

function findSource(
  reader: RecordReader,
  name: string,
  origin: Origin,
  where: string,
): { source: Source; version: Version } {
  const { library } = reader;
  const known = library.get(name);
  const version = known?.versions.find(({ id }) => id === name);
  if (known && version) return { source: known, version };
  if (known && known.path === undefined) return { source: known, version: known.newest };

  const path = known?.path ?? reachablePath(library, name);
  if (path === undefined) {
    const handedOver = library.catalogue.at({ key: name });
    if (handedOver) return { source: handedOver, version: handedOver.newest };
    throw new CairnError(
      'not_found',
      `${where}.source is neither an id nor a file that can be read in this project; give a path inside the project's folder, or an id from a search.`,
    );
  }
  const capture = captureFile(library, path, origin);
  if ('problem' in capture)
    throw new CairnError('invalid', `${where}.source cannot be cited: ${capture.problem}.`);
  return { source: capture.source, version: capture.source.newest };
}

/** Checks one piece of evidence against its source, capturing a file on the spot. */
export function cite(
  reader: RecordReader,
  evidence: Evidence,
  origin: Origin,
  where: string,
): { citation: Citation; subject: Subject } {
  const { library } = reader;
  const { quote, reason } = evidence;
  const passageIn = (key: string, text: () => string): Passage | undefined =>
    quote === undefined ? undefined : quoted(library.quotable(key, text), quote, where);
  const record = reader.standing.record(evidence.source);
  if (record) {
    const passage = passageIn(record.id, () => textOf(record));
    return { citation: { id: record.id, passage, reason }, subject: record.subject };
  }
  const { source, version } = findSource(reader, evidence.source, origin, where);
  const passage = passageIn(version.payload.bytesHash, () => library.text(version));
  return { citation: { id: source.id, versionId: version.id, passage, reason }, subject: source.subject };
}
