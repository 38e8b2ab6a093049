import type { Pacer } from '../../storage/index.ts';
import { hasPlace, type LinkResolver, type NoteSummary } from '../vault/index.ts';
import type { Upkeep } from './views.ts';

const SMALLEST_CLUSTER = 3;
/** Accounts of what happened, from which a pattern can be drawn. */
const EXPERIENCE = new Set(['lesson', 'known-mistake', 'incident', 'review-note', 'task-note']);

/** Tags that several accounts of experience share, and that no pattern covers yet. */
export function findClusters(notes: NoteSummary[]): Upkeep['clusters'] {
  const tagsOf = (note: NoteSummary): string[] => note.tags.map((tag) => tag.toLowerCase());
  const covered = new Set(notes.filter(({ type }) => type === 'pattern').flatMap(tagsOf));
  const tagged = notes
    .filter(({ type = '' }) => EXPERIENCE.has(type))
    .flatMap((note) => tagsOf(note).map((tag) => ({ tag, note })));
  return Array.from(
    Map.groupBy(tagged, ({ tag }) => tag),
    ([tag, some]) => ({ tag, notes: some.map(({ note }) => note) }),
  )
    .filter((cluster) => cluster.notes.length >= SMALLEST_CLUSTER && !covered.has(cluster.tag))
    .sort((first, second) => second.notes.length - first.notes.length);
}

/** An orphan neither links to another note nor is linked to. */
export async function checkLinks(
  links: LinkResolver,
  pacer: Pacer,
): Promise<Pick<Upkeep, 'brokenLinks' | 'orphans'>> {
  const { catalogue } = links;
  const notes = catalogue.all();
  const placeExists = hasPlace(catalogue.vault);
  const brokenLinks: Upkeep['brokenLinks'] = [];
  const joined = new Set<string>();
  for (const note of notes) {
    for (const { target, subpath } of catalogue.linksFrom(note.id)) {
      const resolved = links.resolve(target, note);
      if (resolved.kind === 'unresolved') brokenLinks.push({ note, target, problem: 'unresolved' });
      if (resolved.kind === 'record') joined.add(note.id);
      if (resolved.kind !== 'note') continue;
      if (resolved.id !== note.id) joined.add(note.id).add(resolved.id);
      if (resolved.rivals.length > 0) brokenLinks.push({ note, target, problem: 'ambiguous' });
      else if (subpath && !placeExists(resolved.id, subpath)) {
        brokenLinks.push({ note, target: `${target}#${subpath}`, problem: 'no_such_heading' });
      }
    }
    if (pacer.due) await pacer.pause();
  }
  return { brokenLinks, orphans: notes.filter(({ id }) => !joined.has(id)) };
}
