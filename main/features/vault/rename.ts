import nodePath from 'node:path';
import { CairnError } from '../../storage/index.ts';
import { NoteCatalogue } from './catalogue.ts';
import { currentHead } from './disk.ts';
import type { NoteEditor } from './editor.ts';
import { LinkResolver } from './links.ts';
import { setProperty } from './markdown/front-matter.ts';
import { noteName, type ParsedLink, type ParsedNote } from './markdown/parse.ts';
import { linkKey } from './projection.ts';
import { judge, verdictOn } from './verdicts.ts';
import { readVersion } from './versions.ts';
import type { LinkTarget, NoteSummary } from './views.ts';

/** The catalogue as it will be once one note has its new path and title. */
class CatalogueAfter extends NoteCatalogue {
  readonly #moved: NoteSummary;

  constructor(before: NoteCatalogue, moved: NoteSummary) {
    super(before.vault);
    this.#moved = moved;
  }

  override get(id: string): NoteSummary | undefined {
    return id === this.#moved.id ? this.#moved : super.get(id);
  }

  override named(key: string): ReturnType<NoteCatalogue['named']> {
    const note = this.#moved;
    const others = super.named(key).filter((found) => found.note !== note);
    const isNamed = [note.path, note.title, ...note.aliases].some((name) => linkKey(name) === key);
    return isNamed ? [...others, { note, isFileName: linkKey(note.path) === key }] : others;
  }
}

function leadsAlike(was: LinkTarget, now: LinkTarget): boolean {
  if (was.kind === 'note')
    return now.kind === 'note' && now.id === was.id && now.rivals.length <= was.rivals.length;
  return was.kind !== 'attachment' || (now.kind === 'attachment' && now.path === was.path);
}

/** Ways to write a link to `path`, those in the manner of the old link first. */
function spellings({ target, style }: ParsedLink, fromPath: string, path: string): string[] {
  const relative = nodePath.posix
    .relative(`/${nodePath.posix.dirname(fromPath)}`, `/${path}`)
    .replace(/^(?!\.\.\/)/, './');
  const isRelative = /^\.\.?\//.test(target) || (style === 'markdown' && target.includes('/'));
  const all = [
    ...(target.includes('/') ? [] : [nodePath.posix.basename(path)]),
    ...(isRelative ? [relative] : []),
    path,
    relative,
  ];
  return /\.md$/i.test(target) ? all : all.map((each) => each.replace(/\.md$/i, ''));
}

function escaped(target: string, link: ParsedLink, text: string, bodyStart: number): string {
  if (link.style === 'markdown') {
    return target.replace(/[\s%()<>#]/g, (each) =>
      encodeURIComponent(each).replace('(', '%28').replace(')', '%29'),
    );
  }
  const line = text.slice(text.lastIndexOf('\n', link.start) + 1, link.start);
  return link.start < bodyStart && /'[^'"]*$/.test(line) ? target.replaceAll("'", "''") : target;
}

/** A note's text with each link that would lead elsewhere after the move written so that it does not. */
function relinked(
  note: NoteSummary,
  text: string,
  parsed: ParsedNote,
  before: LinkResolver,
  after: LinkResolver,
): string {
  const from = after.catalogue.get(note.id) ?? note;
  let result = text;
  for (const link of parsed.links.toReversed()) {
    const was = before.resolve(link.target, note);
    const stillWorks = (target: string): boolean => leadsAlike(was, after.resolve(target, from));
    if (!('path' in was)) continue;
    const path = was.kind === 'note' ? (after.catalogue.get(was.id)?.path ?? was.path) : was.path;
    // Obsidian follows no title, so a link by the old file name changes even where a title would still match.
    const namesOldFile = linkKey(link.target) === linkKey(was.path) && noteName(path) !== noteName(was.path);
    if (!namesOldFile && stillWorks(link.target)) continue;
    const target = spellings(link, from.path, path).find(stillWorks) ?? path;
    result =
      result.slice(0, link.start) + escaped(target, link, text, parsed.bodyStart) + result.slice(link.end);
  }
  return result;
}

/**
 * Moves a note, and keeps every link in the vault leading where it did. `title` is what the person typed,
 * which a file name may not be able to hold. Gives the number of other notes that changed.
 */
export function moveNote(
  editor: NoteEditor,
  before: LinkResolver,
  id: string,
  path: string,
  title?: string,
): number {
  const { vault } = editor;
  const { catalogue } = before;
  const note = catalogue.get(id);
  if (!note) throw new CairnError('not_found', 'There is no such note in this project.');
  if (
    /[#^|[\]]/.test(nodePath.posix.dirname(path)) &&
    nodePath.posix.dirname(path) !== nodePath.posix.dirname(note.path)
  ) {
    throw new CairnError(
      'invalid',
      "A link cannot hold that folder's name, because of its # ^ | [ or ]; choose another.",
    );
  }
  const after = new LinkResolver(
    new CatalogueAfter(catalogue, { ...note, path, title: title ?? note.title }),
  );
  const namesakes = [path, title ?? path].flatMap((name) =>
    catalogue.named(linkKey(name)).map((found) => found.note.id),
  );
  const affected = new Set([note, ...[id, ...namesakes].flatMap((each) => before.linkingTo(each))]);

  let othersChanged = 0;
  for (const each of affected) {
    const head = currentHead(vault, each.id);
    const { raw, text, parsed } = readVersion(vault, head);
    let changed = relinked(each, text, parsed, before, after);
    if (each === note && title !== undefined && raw !== undefined && !parsed.warning) {
      const needsTitle = title !== noteName(path) || parsed.properties.some(({ name }) => name === 'title');
      if (needsTitle && parsed.title !== title) changed = setProperty(changed, 'title', title);
    }
    const edited = changed === text ? head : editor.write(head, changed);
    if (each === note && path !== head.payload.path) editor.move(edited, path);
    if (edited === head) continue;
    if (each !== note) othersChanged++;
    // The person asked for this rename, so what they had accepted stays accepted.
    const verdict = verdictOn(vault.ledger, each.id)?.payload;
    if (verdict?.verdict === 'accept' && verdict.hash === head.payload.hash)
      judge(vault.ledger, edited, verdict);
  }
  return othersChanged;
}
