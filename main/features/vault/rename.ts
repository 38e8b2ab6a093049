import nodePath from 'node:path';
import { currentHead } from './disk.ts';
import type { NoteEditor } from './editor.ts';
import type { LinkResolver } from './links.ts';
import { setProperty } from './markdown/front-matter.ts';
import { noteName, type ParsedLink } from './markdown/parse.ts';
import { nameKey } from './names.ts';
import { linkKey } from './projection.ts';
import { judge, verdictOn } from './verdicts.ts';
import { readVersion } from './versions.ts';
import type { NoteSummary } from './views.ts';

/** Moves of notes by id. `title` is what the person typed, which a file name may not be able to hold. */
export type Moves = Map<string, { path: string; title?: string }>;

/** A link to `path` in the manner of the old one: by name where that is enough, else by path. */
function spelling(link: ParsedLink, fromPath: string, path: string, isNameEnough: boolean): string {
  const isRelative = /^\.\.?\//.test(link.target) || (link.style === 'markdown' && link.target.includes('/'));
  const relative = nodePath.posix.relative(`/${nodePath.posix.dirname(fromPath)}`, `/${path}`);
  const byName = isNameEnough && !link.target.includes('/');
  const whole = byName
    ? nodePath.posix.basename(path)
    : isRelative
      ? relative.replace(/^(?!\.\.\/)/, './')
      : path;
  const written = /\.md$/i.test(link.target) ? whole : whole.replace(/\.md$/i, '');
  return link.style === 'wiki'
    ? written
    : written.replace(
        /[\s%()<>]/g,
        (character) => `%${character.charCodeAt(0).toString(16).padStart(2, '0')}`,
      );
}

/**
 * Moves notes and rewrites each link that would otherwise lead elsewhere: links to them, their own relative
 * links, and links to a note whose name they now share. Gives the number of other notes that changed.
 */
export function moveNotes(editor: NoteEditor, links: LinkResolver, moves: Moves): number {
  const { vault } = editor;
  const { catalogue } = links;
  const newKeys = Map.groupBy(moves, ([, { path }]) => linkKey(path));
  const isNameEnough = (path: string): boolean => {
    const staying = catalogue
      .named(linkKey(path))
      .filter(({ note, isFileName }) => isFileName && !moves.has(note.id));
    return staying.length + (newKeys.get(linkKey(path))?.length ?? 0) <= 1;
  };

  const relinked = (note: NoteSummary, text: string, noteLinks: ParsedLink[]): string => {
    const fromPath = moves.get(note.id)?.path ?? note.path;
    let result = text;
    for (const link of noteLinks.filter(({ target }) => target !== '').reverse()) {
      const resolved = links.resolve(link.target, note);
      if (resolved.kind !== 'note' && resolved.kind !== 'attachment') continue;
      const path = (resolved.kind === 'note' && moves.get(resolved.id)?.path) || resolved.path;
      // A link by alias or id goes on working.
      const isByFileName = linkKey(link.target) === linkKey(resolved.path);
      const isByTitle =
        resolved.kind === 'note' &&
        moves.get(resolved.id)?.title !== undefined &&
        nameKey(resolved.title) === nameKey(link.target);
      const hasShifted = path !== resolved.path || (fromPath !== note.path && link.target.includes('/'));
      const isUnique = resolved.kind === 'attachment' || isNameEnough(path);
      const isNowUnclear = !isUnique && (newKeys.has(linkKey(path)) || fromPath !== note.path);
      if (!(isByFileName || isByTitle) || !(hasShifted || isNowUnclear)) continue;
      const isStillRight =
        path === resolved.path &&
        nameKey(link.target).replace(/\.md$/, '') === nameKey(path).replace(/\.md$/, '');
      if (!isStillRight)
        result =
          result.slice(0, link.start) + spelling(link, fromPath, path, isUnique) + result.slice(link.end);
    }
    return result;
  };

  const namesakes = [...newKeys.keys()].flatMap((key) => catalogue.named(key).map(({ note }) => note.id));
  const affected = new Set([
    ...moves.keys(),
    ...[...moves.keys(), ...namesakes].flatMap((id) => links.linkingTo(id).map((note) => note.id)),
  ]);
  let othersChanged = 0;
  for (const note of [...affected].flatMap((id) => catalogue.get(id) ?? [])) {
    const head = currentHead(vault, note.id);
    const { raw, text, parsed } = readVersion(vault, head);
    const move = moves.get(note.id);
    let changed = relinked(note, text, parsed.links);
    if (move?.title !== undefined && raw !== undefined && !parsed.warning) {
      const needsTitle =
        move.title !== noteName(move.path) || parsed.properties.some(({ name }) => name === 'title');
      if (needsTitle && parsed.title !== move.title) changed = setProperty(changed, 'title', move.title);
    }
    const edited = changed === text ? head : editor.write(head, changed);
    if (move && move.path !== head.payload.path) editor.move(edited, move.path);
    if (edited === head) continue;
    if (!move) othersChanged++;
    // The person asked for this rename, so what they had accepted stays accepted.
    const verdict = verdictOn(vault.ledger, note.id)?.payload;
    if (verdict?.verdict === 'accept' && verdict.hash === head.payload.hash)
      judge(vault.ledger, edited, verdict);
  }
  return othersChanged;
}
