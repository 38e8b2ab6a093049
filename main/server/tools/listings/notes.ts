import { hasStatus } from '../../../features/recall/index.ts';
import { hasTag } from '../../../features/text/index.ts';
import { findDuplicates } from '../../../features/upkeep/index.ts';
import { isAvailable, typeName } from '../../../features/vault/index.ts';
import { Pacer } from '../../../storage/index.ts';
import { noteLine } from '../../replies/note-wording.ts';
import { type Listing, numbered } from './listing.ts';
import { ofKinds } from './records.ts';

/** The vault's notes and the ledger's small facts together, since an assistant knows both as notes. */
export const notesListing: Listing = async (context, filter) => {
  const { catalogue } = context.notes;
  const { type, tag, status } = filter;
  const notes = catalogue
    .all()
    .filter(
      (note) =>
        (type === undefined || note.type === typeName(type)) && (tag === undefined || hasTag(note.tags, tag)),
    )
    .filter((note) =>
      hasStatus(
        status,
        () => note.status,
        () => note.status === 'changed_since_accepted',
      ),
    )
    .map((note) => ({ id: note.id, text: () => noteLine(note) }));
  const facts =
    type === undefined && tag === undefined ? (await ofKinds('', ['note'])(context, filter)).blocks : [];
  const blocks = [...notes, ...facts].sort((first, second) => (first.id < second.id ? 1 : -1));
  const caveat = isAvailable(catalogue.vault)
    ? ''
    : ". The vault's folder cannot be found, so these are as last seen";
  return { heading: `Notes, newest first: ${blocks.length}${caveat}`, blocks };
};

export const duplicatesListing: Listing = async ({ notes }) => {
  const duplicates = await findDuplicates(notes.catalogue, new Pacer());
  return {
    heading: `Possible duplicates among notes: ${duplicates.length}. Merging is for the person.`,
    blocks: numbered(
      duplicates.map(({ notes: pair, score, reasons }) =>
        [`Score ${score.toFixed(2)}: ${reasons.join('; ')}`, ...pair.map(noteLine)].join('\n  '),
      ),
    ),
  };
};
