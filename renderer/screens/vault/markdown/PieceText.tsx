import { type Components, toJsxRuntime } from 'hast-util-to-jsx-runtime';
import { type ComponentProps, type ReactNode, useMemo } from 'react';
import { Fragment, jsx, jsxs } from 'react/jsx-runtime';
import { Text } from '../../../components/Text.tsx';
import { Callout, CalloutTitle } from './Callout.tsx';
import { CodeBlock, Formula } from './Code.tsx';
import { Embed, MarkdownImage } from './Embed.tsx';
import type { OwnTag } from './html.ts';
import { Anchor, MarkdownLink, Tag, VaultLink } from './Links.tsx';
import type { Piece } from './outline.ts';
import { useReading } from './reading.ts';
import { showElement } from './reveal.ts';
import { pieceTree, withDefinitions } from './tree.ts';

function Task({ mark, label, line }: { mark: string; label: string; line: string }): ReactNode {
  const { toggleTask } = useReading();
  return (
    <input
      type="checkbox"
      className="note-task"
      data-mark={/[ xX]/.test(mark) ? undefined : mark}
      aria-label={label || 'Task'}
      checked={mark !== ' '}
      disabled={!toggleTask}
      onChange={() => toggleTask?.(Number(line))}
    />
  );
}

function FootnoteCall({ name }: { name: string }): ReactNode {
  const { note, outline } = useReading();
  const index = outline.footnotes.findIndex(({ key }) => key === name);
  if (index < 0) return <Text>{name}</Text>;
  return (
    <sup data-footnote-call={`${note.id}-${index}`}>
      <Anchor
        className="note-link"
        title={outline.footnotes[index]?.text}
        onFollow={() => showElement(document.querySelector(`[data-footnote="${note.id}-${index}"]`))}
      >
        [{index + 1}]
      </Anchor>
    </sup>
  );
}

function Table(props: ComponentProps<'table'>): ReactNode {
  return (
    <div className="note-table">
      <table {...props} />
    </div>
  );
}

const COMPONENTS = {
  a: MarkdownLink,
  img: MarkdownImage,
  table: Table,
  'note-link': VaultLink,
  'note-embed': Embed,
  'note-tag': Tag,
  'note-task': Task,
  'note-footnote': FootnoteCall,
  'note-formula': Formula,
  'note-code': CodeBlock,
  'note-callout': Callout,
  'note-callout-title': CalloutTitle,
} satisfies Record<OwnTag | 'a' | 'img' | 'table', unknown> as Partial<Components>;

function formatted(source: string, line: number): ReactNode {
  try {
    return toJsxRuntime(pieceTree(source, line), { Fragment, jsx, jsxs, components: COMPONENTS });
  } catch (error) {
    // Quotations or lists nested thousands deep overflow the stack.
    if (error instanceof RangeError) return undefined;
    throw error;
  }
}

export function PieceText({ text, line, plain }: Piece): ReactNode {
  const source = withDefinitions(text, useReading().outline);
  const content = useMemo(() => (plain ? undefined : formatted(source, line)), [source, line, plain]);
  return (
    content ?? (
      <pre data-line={line}>
        <Text>{text}</Text>
      </pre>
    )
  );
}
