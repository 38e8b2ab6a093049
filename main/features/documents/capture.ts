import path from 'node:path';
import { z } from 'zod';
import { CairnError } from '../../storage/index.ts';
import { guardText, type Origin, type Subject } from '../ledger/index.ts';
import { moment } from '../text/index.ts';
import type { Source } from './catalogue.ts';
import type { Library } from './library.ts';
import { EXTRACTOR, readFile } from './read-file.ts';

export const TEXT_SOURCE_FIELDS = z.strictObject({
  source_key: z.string().trim().min(1).max(200),
  title: z.string().trim().min(1).max(200),
  summary: z.string().trim().min(1).max(2000),
  body: z.string().min(1).max(1_000_000),
  origin: z.enum(['user', 'tool', 'document']),
  review_after: moment.optional(),
});

export type FileCapture = { source: Source; isNew: boolean } | { problem: string };

/**
 * The place in the project that a path leads to, if this audience may go there. Absent, outside and
 * withheld all give undefined, so that a refusal does not tell which names exist.
 */
export function reachablePath(library: Library, given: string): string | undefined {
  const { folder, withholding, audience } = library.parts;
  const resolved = [given, given.replaceAll('\\', '/'), given.normalize('NFC'), given.normalize('NFD')]
    .values()
    .map((spelling) => folder.resolve(spelling))
    .find((place) => place !== undefined);
  if (resolved === undefined) return undefined;
  return audience === 'assistant' && withholding.withheldBy(resolved) ? undefined : resolved;
}

/** Stores a file as it is on disk now, unless its newest version already holds those bytes. */
export function captureFile(
  library: Library,
  file: string,
  origin: Origin,
  reviewAfter?: string,
): FileCapture {
  const { catalogue, parts } = library;
  const reading = readFile(parts.folder, file);
  if (reading.state === 'missing') return { problem: 'it is no longer there' };
  if (reading.state === 'unreadable') return { problem: reading.problem };

  // This may be a known file that has moved here, or a new one in the place of one that has moved away.
  const formerly = catalogue.at({ path: file });
  if (!formerly) library.lookForMoves();
  else if (formerly.newest.payload.identity !== reading.identity) library.probe(formerly);
  const known = catalogue.at({ path: file });
  const earlier = known?.newest.payload;
  const bytesHash = parts.objects.put(reading.bytes);
  const text = Buffer.from(guardText(reading.text));
  const textHash = text.equals(reading.bytes) ? bytesHash : parts.objects.put(text);
  const reviewDate = reviewAfter ?? earlier?.reviewAfter;
  if (known && earlier?.bytesHash === bytesHash && earlier.reviewAfter === reviewDate) {
    return { source: known, isNew: false };
  }

  const source = catalogue.addVersion(
    { path: file },
    {
      title: path.posix.basename(file),
      bytesHash,
      textHash,
      extractor: EXTRACTOR,
      size: reading.bytes.length,
      identity: reading.identity,
      reviewAfter: reviewDate,
    },
    origin,
  );
  library.forget(source);
  return { source, isNew: true };
}

/** Stores a text that is not a file of the project, such as what the person said or a tool printed. */
export function captureText(
  library: Library,
  fields: z.output<typeof TEXT_SOURCE_FIELDS>,
  origin: Origin,
  subject?: Subject,
): Source {
  const place = { key: fields.source_key };
  const known = library.catalogue.at(place);
  if (known && subject && known.subject !== subject) {
    throw new CairnError(
      'conflict',
      `That source_key belongs to the subject ${known.subject}; keep that subject or choose another key.`,
    );
  }
  const bytes = Buffer.from(guardText(fields.body));
  const hash = library.parts.objects.put(bytes);
  const content = {
    title: fields.title,
    bytesHash: hash,
    textHash: hash,
    extractor: EXTRACTOR,
    size: bytes.length,
    summary: fields.summary,
    claimedOrigin: fields.origin,
    reviewAfter: fields.review_after,
  };
  const earlier: Record<string, unknown> = { ...known?.newest.payload };
  if (known && Object.entries(content).every(([name, value]) => earlier[name] === value)) return known;
  return library.catalogue.addVersion(place, content, origin, subject);
}
