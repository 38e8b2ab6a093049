// Obsidian's inline syntax. Links, tags and block ids follow the rules by which the vault is indexed.
import type { Literal } from 'mdast';
import type { Construct, Extension, State } from 'micromark-util-types';
import type { Data } from 'unified';

/** Each keeps to one line, and is tried only where the parser meets one of its `starts`. */
const MARKS = {
  wikilink: { starts: '![', pattern: /!?\[\[[^[\]\n]+?\]\]/y },
  tag: {
    starts: '#',
    pattern: /(?<=^|\s)#(?:[\p{L}\p{N}\p{M}_/-]|\p{Extended_Pictographic}|\u200D)+/uy,
  },
  task: { starts: '[', pattern: /(?<=^[> \t]*(?:(?:[-*+]|\d+[.)])[ \t]+)+)\[[^\]\n]\](?=\s|$)/muy },
  blockId: { starts: '^', pattern: /(?<=^|\s|\]\])\^[a-zA-Z0-9-]+$/my },
  inlineFootnote: { starts: '^', pattern: /\^\[(?:[^[\]\n]|\[\[[^[\]\n]*\]\]|\[[^[\]\n]*\])+\]/y },
  // `$5 and $10` is not a formula.
  formula: { starts: '$', pattern: /\$\$.+?\$\$|\$(?!\s)[^$\n`]+(?<![\s\\])\$(?!\d)/y },
};

export const TAG = MARKS.tag.pattern;
export const INLINE_FOOTNOTE = MARKS.inlineFootnote.pattern;

/** `value` is the mark as it was written. */
export interface Mark extends Literal {
  type: 'mark';
  kind: keyof typeof MARKS;
}

declare module 'mdast' {
  interface PhrasingContentMap {
    mark: Mark;
  }
  interface RootContentMap {
    mark: Mark;
  }
}

declare module 'micromark-util-types' {
  interface TokenTypeMap {
    mark: 'mark';
  }
  interface Token {
    kind?: Mark['kind'];
  }
}

function construct(kind: Mark['kind'], source: string): Construct {
  const { pattern } = MARKS[kind];
  return {
    name: kind,
    tokenize(effects, ok, nok): State {
      let end = 0;
      const inside: State = (code) => {
        if (this.now().offset >= end) {
          effects.exit('mark');
          return ok(code);
        }
        // A table's cell can end before the mark does.
        if (code === null) return nok(code);
        effects.consume(code);
        return inside;
      };
      return (code) => {
        pattern.lastIndex = this.now().offset;
        if (!pattern.test(source)) return nok(code);
        end = pattern.lastIndex;
        effects.enter('mark', { kind });
        return inside(code);
      };
    },
  };
}

export function markSyntax(source: string): Extension {
  const text: Record<number, Construct[]> = {};
  for (const [kind, { starts }] of Object.entries(MARKS)) {
    for (const code of Array.from(starts, (start) => start.charCodeAt(0)))
      text[code] = [...(text[code] ?? []), construct(kind as Mark['kind'], source)];
  }
  return { text, disable: { null: ['tasklistCheck'] } };
}

export const marksToTree: NonNullable<Data['fromMarkdownExtensions']>[number] = {
  enter: {
    mark(token) {
      this.enter(
        { type: 'mark', kind: token.kind as Mark['kind'], value: this.sliceSerialize(token) },
        token,
      );
    },
  },
  exit: {
    mark(token) {
      this.exit(token);
    },
  },
};
