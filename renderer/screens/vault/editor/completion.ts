import {
  autocompletion,
  type Completion,
  type CompletionContext,
  type CompletionResult,
  pickedCompletion,
} from '@codemirror/autocomplete';
import { syntaxTree } from '@codemirror/language';
import type { EditorState, Extension } from '@codemirror/state';
import type { NoteDetail, VaultListing } from '../../../../main/features/vault/index.ts';
import { read } from '../../../data/operations.ts';
import { plural } from '../../../text/format.ts';
import { headingLink, linkSuggestions, noteCalled, tagSuggestions } from './suggestions.ts';

type Current = () => { note: NoteDetail; listing: VaultListing };

export function isInCode(state: EditorState, position: number): boolean {
  for (let node = syntaxTree(state).resolveInner(position, -1); node.parent; node = node.parent)
    if (/^(FencedCode|CodeBlock|InlineCode)$/.test(node.name)) return true;
  return false;
}

/** Writes the rest of the link, and leaves the cursor after its brackets. */
function finishLink(link: string): Completion['apply'] {
  return (view, completion, from, to) => {
    const line = view.state.doc.lineAt(to);
    const [rest = '', label = ''] =
      /^[^[\]|]*?(\\?\|[^[\]]*)?\]\]/.exec(view.state.sliceDoc(to, line.to)) ?? [];
    const written = line.text.startsWith('|') ? link.replace('|', '\\|') : link;
    const insert = `${written}${link.includes('|') ? '' : label}]]`;
    view.dispatch({
      changes: { from, to: to + rest.length, insert },
      selection: { anchor: from + insert.length },
      annotations: pickedCompletion.of(completion),
      userEvent: 'input.complete',
    });
  };
}

async function completeLink(context: CompletionContext, current: Current): Promise<CompletionResult | null> {
  const typed = context.matchBefore(/\[\[[^[\]|]*/);
  if (!typed) return null;
  const { note, listing } = current();
  const validFor = /^[^[\]|#]*$/;
  const [target = '', heading] = typed.text.slice(2).split('#');
  if (heading === undefined) {
    const options = linkSuggestions(listing).map(({ link, ...shown }) => ({
      ...shown,
      apply: finishLink(link),
    }));
    return { from: typed.from + 2, options, validFor };
  }
  const id = target ? noteCalled(listing.notes, target)?.id : note.id;
  if (!id) return null;
  const { headings } = await read('note_get', { id });
  const options = headings.map(({ text, level }, index) => ({
    label: text,
    detail: `H${level}`,
    sortText: String(index).padStart(6, '0'),
    apply: finishLink(headingLink(text)),
  }));
  return { from: typed.from + typed.text.lastIndexOf('#') + 1, options, validFor };
}

function completeTag(context: CompletionContext, current: Current): CompletionResult | null {
  const line = context.state.doc.lineAt(context.pos);
  const before = context.state.sliceDoc(line.from, context.pos);
  // A lone `#` at the start of a line is more likely to become a heading.
  const [, typed] = /(?:^(?=#.)|\s)#([\p{L}\p{N}\p{M}_/-]*)$/u.exec(before) ?? [];
  if (typed === undefined || context.matchBefore(/\[\[[^[\]]*/)) return null;
  const options = tagSuggestions(current().listing.notes).map(({ tag, count }) => ({
    label: tag,
    detail: plural(count, 'note'),
  }));
  return { from: context.pos - typed.length, options, validFor: /^[\p{L}\p{N}\p{M}_/-]*$/u };
}

export function completion(current: Current): Extension {
  return autocompletion({
    icons: false,
    activateOnTypingDelay: 30,
    override: [completeLink, completeTag].map(
      (source) => (context: CompletionContext) =>
        isInCode(context.state, context.pos) ? null : source(context, current),
    ),
  });
}
