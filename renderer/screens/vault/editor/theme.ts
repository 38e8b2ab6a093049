import { HighlightStyle, syntaxHighlighting } from '@codemirror/language';
import type { Extension } from '@codemirror/state';
import { EditorView } from '@codemirror/view';
import { tags } from '@lezer/highlight';

const control = {
  height: '26px',
  padding: '0 8px',
  border: '1px solid var(--line-strong)',
  borderRadius: 'var(--radius-m)',
  background: 'var(--surface)',
  color: 'inherit',
  font: 'inherit',
};

/** The editor is in a shadow root, which the window's style sheets do not reach but their tokens do. */
export const theme: Extension = [
  EditorView.theme({
    '&': { height: '100%', fontSize: '15px' },
    '&.cm-focused': { outline: 'none' },
    '.cm-scroller': {
      overflow: 'auto',
      fontFamily: 'var(--font)',
      fontVariantLigatures: 'none',
      lineHeight: '1.7',
      scrollbarWidth: 'thin',
    },
    '.cm-content': {
      maxWidth: '780px',
      margin: '0 auto',
      padding: 'var(--space-4) 0 30vh',
      caretColor: 'var(--text)',
    },
    '.cm-line': { padding: '0 var(--space-5)' },
    '.cm-placeholder': { color: 'var(--text-muted)' },
    '.cm-specialChar': { color: 'var(--bad)' },
    '.cm-note-link, .cm-note-link *, .cm-note-tag': { color: 'var(--accent)' },
    '.cm-note-tag': { borderRadius: 'var(--radius-s)', background: 'var(--accent-soft)' },
    '.cm-searchMatch': { background: 'var(--highlight)' },
    '.cm-searchMatch-selected': { outline: '2px solid var(--accent)' },
    '.cm-panels': { background: 'var(--sunken)', color: 'inherit', fontSize: 'var(--size-m)' },
    '.cm-panels-top': { borderBottom: '1px solid var(--line)' },
    '.cm-panel.cm-search': { padding: 'var(--space-2) var(--space-5)' },
    '.cm-panel.cm-search label': { fontSize: 'var(--size-s)' },
    '.cm-panel.cm-search [name=close]': { top: '8px', right: '10px', color: 'inherit' },
    '.cm-panel.cm-search [name=select]': { display: 'none' },
    '.cm-panel.cm-search [type=checkbox]': { verticalAlign: 'middle' },
    '.cm-panel :focus-visible': { outline: '2px solid var(--accent)' },
    '.cm-textfield': control,
    '.cm-button, .cm-button:active': control,
    '.cm-tooltip.cm-tooltip-autocomplete': {
      padding: 'var(--space-1)',
      border: 'none',
      borderRadius: '8px',
      background: 'var(--raised)',
      boxShadow: 'var(--shadow-float)',
      '& > ul': { maxWidth: '480px', maxHeight: '260px', font: 'var(--size-m) var(--font)' },
      '& > ul > li': { padding: '6px 10px', borderRadius: 'var(--radius-s)' },
      '& > ul > li[aria-selected]': { background: 'var(--accent-soft)', color: 'inherit' },
    },
    '.cm-completionMatchedText': { fontWeight: 'var(--bold)', textDecoration: 'none' },
    '.cm-completionDetail': { marginLeft: '10px', color: 'var(--text-muted)', fontStyle: 'normal' },
  }),
  syntaxHighlighting(
    HighlightStyle.define([
      { tag: tags.heading1, fontSize: '1.6em', fontWeight: 'var(--bold)' },
      { tag: tags.heading2, fontSize: '1.33em', fontWeight: 'var(--bold)' },
      { tag: tags.heading3, fontSize: '1.15em', fontWeight: 'var(--bold)' },
      { tag: [tags.heading, tags.strong], fontWeight: 'var(--bold)' },
      { tag: tags.emphasis, fontStyle: 'italic' },
      { tag: tags.strikethrough, textDecoration: 'line-through' },
      { tag: tags.monospace, fontFamily: 'var(--font-mono)', fontSize: '0.88em' },
      { tag: tags.quote, color: 'var(--text-soft)' },
      {
        tag: [tags.processingInstruction, tags.contentSeparator, tags.comment, tags.meta],
        color: 'var(--text-muted)',
      },
      { tag: [tags.labelName, tags.propertyName, tags.tagName, tags.atom], color: 'var(--info)' },
    ]),
  ),
];
