import type { Extension } from '@codemirror/state';
import {
  Decoration,
  EditorView,
  keymap,
  MatchDecorator,
  ViewPlugin,
  type ViewUpdate,
} from '@codemirror/view';
import { IS_MAC } from '../../../stores/commands.ts';
import { type Address, isOutside, readUrl, readWikilink } from '../markdown/address.ts';
import { canOpenOutside, openOutside } from '../markdown/Links.tsx';
import { TAG } from '../markdown/syntax.ts';
import { isInCode } from './completion.ts';

const LINK =
  /\[\[([^[\]\n]+?)\]\]|\[[^[\]\n]*\]\((?:<([^<>\n]+)>|((?:[^\s()]|\([^\s()]*\))+))[^()\n]*\)|(https?:\/\/[^\s<>]*[^\s<>.,;:!?)])/g;

function marking(regexp: RegExp, decoration: Decoration): Extension {
  const matcher = new MatchDecorator({
    regexp,
    decoration: (_, view, position) => (isInCode(view.state, position + 1) ? null : decoration),
  });
  return ViewPlugin.define(
    (view) => ({
      marks: matcher.createDeco(view),
      update(update: ViewUpdate): void {
        this.marks = matcher.updateDeco(update, this.marks);
      },
    }),
    { decorations: ({ marks }) => marks },
  );
}

/** Colours links and tags, and follows a link on Ctrl/Cmd+click or Alt+Enter. */
export function links(follow: (address: Address) => void): Extension {
  function followAt({ state }: EditorView, position: number): boolean {
    const line = state.doc.lineAt(position);
    const column = position - line.from;
    const found = line.text
      .matchAll(LINK)
      .find(({ 0: link, index }) => index <= column && column <= index + link.length);
    if (!found || isInCode(state, position)) return false;
    const url = found[2] ?? found[3] ?? found[4] ?? '';
    if (!isOutside(url)) follow(found[1] ? readWikilink(found[1]) : readUrl(url));
    else if (canOpenOutside(url)) openOutside(url);
    return true;
  }
  const title = `${IS_MAC ? 'Cmd' : 'Ctrl'}+click to follow`;
  return [
    marking(new RegExp(LINK), Decoration.mark({ class: 'cm-note-link', attributes: { title } })),
    marking(new RegExp(TAG, 'gu'), Decoration.mark({ class: 'cm-note-tag' })),
    keymap.of([{ key: 'Alt-Enter', run: (view) => followAt(view, view.state.selection.main.head) }]),
    EditorView.domEventHandlers({
      mousedown(event, view) {
        const isOnLink = event.target instanceof Element && event.target.closest('.cm-note-link');
        if (!isOnLink || event.button !== 0 || !(IS_MAC ? event.metaKey : event.ctrlKey)) return false;
        return followAt(view, view.posAtCoords(event, false));
      },
    }),
  ];
}
