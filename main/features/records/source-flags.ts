import { sha256 } from '../../storage/index.ts';
import type { Library, Source, Version } from '../documents/index.ts';
import { clip } from '../text/index.ts';
import type { AnsweredFlag, Citation } from './entries.ts';
import type { Flag } from './views.ts';

const EXCERPT_LENGTH = 1200;

export type RaisedFlag = Flag & AnsweredFlag;

/** The lines from the first difference to the last. */
function changedLines(was: string, now: string): { was: string; now: string } {
  const [before, after] = [was.split(/\r?\n/), now.split(/\r?\n/)];
  const shorter = Math.min(before.length, after.length);
  let head = 0;
  while (head < shorter && before[head] === after[head]) head++;
  let tail = 0;
  while (head + tail < shorter && before.at(-1 - tail) === after.at(-1 - tail)) tail++;
  const excerpt = (lines: string[]): string =>
    clip(
      lines
        .slice(head, lines.length - tail)
        .join('\n')
        .trim(),
      EXCERPT_LENGTH,
    );
  return { was: excerpt(before), now: excerpt(after) };
}

/** What is wrong today with one citation of a source. `answered` are the flags that the person has seen. */
export function sourceFlags(
  library: Library,
  citation: Citation,
  index: number,
  answered: readonly AnsweredFlag[],
): RaisedFlag[] {
  const source = library.catalogue.get(citation.id) as Source;
  const cited = source.versions.find((version) => version.id === citation.versionId) as Version;
  const probe = library.probe(source);
  const name = `“${library.title(source)}”`;
  const cause = { type: 'document', id: source.id } as const;
  const flags: RaisedFlag[] = [];
  const raise = (reason: Flag['reason'], key: string, message: string, more?: Partial<RaisedFlag>): void => {
    flags.push({ key: `${index}:${key}`, reason, message, cause, ...more });
  };

  if (library.isReviewDue(source)) {
    raise('source_review_due', `due:${source.newest.payload.reviewAfter}`, `${name} is due for review.`);
  }
  if (probe.state === 'missing') {
    raise('source_missing', `missing:${source.newest.id}`, `${name} is no longer in the project's folder.`);
  } else if (probe.state === 'unreadable') {
    raise(
      'source_unreadable',
      `unreadable:${source.newest.id}`,
      `${name} cannot be checked: ${probe.problem}.`,
    );
  } else if (citation.passage) {
    const rebased = answered.findLast((flag) => flag.rebased?.citation === index)?.rebased?.passage;
    const passage = rebased ?? citation.passage;
    const untouched = !rebased && probe.hash === cited.payload.bytesHash;
    const check = untouched ? undefined : library.checkPassage(source, probe.hash, passage);
    if (check?.changed) {
      const { now } = check;
      // The count tells a second change from the first when a wording goes back and forth.
      const answers = answered.filter((flag) => flag.rebased?.citation === index).length;
      raise(
        'passage_changed',
        `passage:${answers}:${sha256(now?.quote ?? '')}`,
        now ? `The quoted passage in ${name} has changed.` : `The quoted passage is no longer in ${name}.`,
        { was: passage.quote, now: now?.quote, rebased: now && { citation: index, passage: now } },
      );
    }
  } else if (probe.hash !== cited.payload.bytesHash) {
    const key = `bytes:${probe.hash}`;
    if (answered.some((flag) => flag.key === `${index}:${key}`)) return flags;
    const wording = changedLines(library.text(cited), library.currentText(source));
    if (probe.hash === source.newest.payload.bytesHash) {
      raise(
        'source_superseded',
        key,
        `${name} has changed: a newer version has superseded the cited one.`,
        wording,
      );
    } else {
      raise('source_changed', key, `${name} has changed since it was cited.`, wording);
    }
  }
  return flags;
}
