import { acceptCompletion } from '@codemirror/autocomplete';
import { defaultKeymap, history, historyKeymap, indentWithTab, isolateHistory } from '@codemirror/commands';
import { markdown, markdownLanguage } from '@codemirror/lang-markdown';
import { yamlFrontmatter } from '@codemirror/lang-yaml';
import { indentUnit } from '@codemirror/language';
import { search, searchKeymap } from '@codemirror/search';
import { Annotation, EditorState, type Extension, Transaction } from '@codemirror/state';
import { EditorView, highlightSpecialChars, keymap, placeholder } from '@codemirror/view';
import { type ReactNode, useEffect, useLayoutEffect, useRef } from 'react';
import type { NoteDetail, VaultListing } from '../../../../main/features/vault/index.ts';
import type { Address } from '../markdown/address.ts';
import { completion } from './completion.ts';
import type { Draft } from './draft.ts';
import { links } from './links.ts';
import { editsBetween } from './merge.ts';
import { theme } from './theme.ts';

interface TextEditorProps {
  draft: Draft;
  note: NoteDetail;
  listing: VaultListing;
  line?: number;
  onFollow: (address: Address) => void;
}

const SEARCH_WORDS = {
  next: 'Next',
  previous: 'Previous',
  'match case': 'Match case',
  regexp: 'Pattern',
  'by word': 'Whole words',
  replace: 'Replace',
  'replace all': 'Replace all',
};

const fromDraft = Annotation.define<true>();

function extensions(draft: Draft, current: () => TextEditorProps): Extension {
  function save(): boolean {
    void draft.flush();
    return true;
  }
  return [
    theme,
    history(),
    search({ top: true }),
    EditorState.phrases.of(SEARCH_WORDS),
    highlightSpecialChars(),
    placeholder('Start writing. Type [[ to link to a note, or # for a tag.'),
    indentUnit.of('\t'),
    yamlFrontmatter({ content: markdown({ base: markdownLanguage, completeHTMLTags: false }) }),
    completion(current),
    links((address) => current().onFollow(address)),
    keymap.of([
      { key: 'Tab', run: acceptCompletion },
      { key: 'Mod-s', run: save },
      ...searchKeymap,
      ...historyKeymap,
      ...defaultKeymap,
      indentWithTab,
    ]),
    EditorView.lineWrapping,
    EditorView.perLineTextDirection.of(true),
    EditorView.contentAttributes.of({ 'aria-label': 'Note source', spellcheck: 'true' }),
    EditorState.readOnly.of(!current().note.editable),
    EditorView.domEventObservers({ blur: save }),
    EditorView.updateListener.of(({ transactions, state }) => {
      if (transactions.some((each) => each.docChanged && !each.annotation(fromDraft)))
        draft.type(state.doc.toString());
    }),
  ];
}

export default function TextEditor(props: TextEditorProps): ReactNode {
  const { draft, line } = props;
  const host = useRef<HTMLDivElement>(null);
  const editor = useRef<EditorView>(null);
  const latest = useRef(props);
  useLayoutEffect(() => {
    latest.current = props;
  });

  useLayoutEffect(() => {
    const element = host.current as HTMLDivElement;
    // In a shadow root CodeMirror adopts its style sheets, which the content security policy allows.
    const root = element.shadowRoot ?? element.attachShadow({ mode: 'open' });
    const { text } = draft.state;
    const view = new EditorView({
      doc: text,
      selection: { anchor: Math.min(latest.current.note.bodyStart, text.length) },
      extensions: extensions(draft, () => latest.current),
      parent: root,
      root,
    });
    editor.current = view;
    if (!document.activeElement?.matches('input, textarea')) view.focus();
    const stop = draft.store.subscribe((now, before) => {
      const shown = now.text === before.text ? now.text : view.state.doc.toString();
      if (shown === now.text) return;
      // Undo takes back the person's choice in a conflict, but never someone else's edit.
      const undoable = before.conflict ? isolateHistory.of('full') : Transaction.addToHistory.of(false);
      view.dispatch({ changes: editsBetween(shown, now.text), annotations: [fromDraft.of(true), undoable] });
      if (before.conflict) view.focus();
    });
    return () => {
      stop();
      view.destroy();
    };
  }, [draft]);

  useEffect(() => {
    const view = editor.current;
    if (!view || !line) return;
    const { from } = view.state.doc.line(Math.min(line, view.state.doc.lines));
    view.dispatch({ selection: { anchor: from }, effects: EditorView.scrollIntoView(from, { y: 'center' }) });
  }, [line]);

  return <div ref={host} className="note-editor-text" />;
}
