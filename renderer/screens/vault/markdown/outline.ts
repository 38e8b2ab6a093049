// A quick pass over a whole note, which lets the slow, exact one work on a piece at a time.
import MarkdownIt from 'markdown-it';
import { INLINE_FOOTNOTE } from './syntax.ts';

const blockParser = new MarkdownIt({ html: true });
blockParser.core.ruler.enableOnly(['normalize', 'block']);
blockParser.block.ruler.disable('reference');

const ENOUGH = 2000;
const LONG_BLOCK = 6000;
const TOO_LONG = 30_000;

const CODE_COMMENT_OR_FORMULA =
  /\\[`$%]|(?<!`)(`+)(?!`)(?:[^\n]|\n(?!\n)){1,5000}?(?<!`)\1(?!`)|%%[\s\S]*?%%|<!--[\s\S]*?-->|\$\$\n[\s\S]{1,5000}?\$\$|\$\$(?:[^\n]|\n(?!\n)){1,5000}?\$\$/g;
const FOOTNOTE = /^\[\^([^\]\s]+)\]:[ \t]*(.*(?:\n(?!\[\^|#|[-*+>] )\S.*|\n+(?: {2}|\t).*)*)/dgm;
const FOOTNOTE_CALL = new RegExp(String.raw`\[\^([^\]\s]+)\]|${INLINE_FOOTNOTE.source}`, 'g');
const DEFINITION = /^ {0,3}\[([^\]^\n][^\]\n]*)\]:[ \t]*\S+(?:[ \t]+["'(].*)?$/gm;

/** Lines of the note, counted from 1. `end` is the first one after them. */
export interface Lines {
  start: number;
  end: number;
}

export interface Piece {
  text: string;
  /** The note's line on which `text` begins. */
  line: number;
  /** Too long to be read as Markdown without holding up the window. */
  plain: boolean;
}

interface Block extends Lines {
  type: string;
  /** 0 at the top, and 1 for an item of a list there. */
  depth: number;
  heading?: { level: number; text: string };
}

export interface Footnote {
  /** Its label, or all of `^[…]` for one that is written in place. */
  key: string;
  text: string;
  line: number;
}

export interface Outline {
  /** The note's lines, with properties and comments emptied. */
  lines: string[];
  blocks: Block[];
  /** In the order in which they are first called. */
  footnotes: Footnote[];
  /** The line that defines each `[label]`. */
  definitions: Map<string, string>;
}

function readBlocks(text: string): Block[] {
  return blockParser.parse(text, {}).flatMap(({ type, map, level, tag }, index, tokens) => {
    if (!map || type === 'inline') return [];
    const heading =
      type === 'heading_open' ? { level: Number(tag[1]), text: tokens[index + 1]?.content ?? '' } : undefined;
    return { type, start: map[0] + 1, end: map[1] + 1, depth: level, heading };
  });
}

function blank(text: string): string {
  return text.replace(/[^\n]+/g, (line) => '\0'.repeat(line.length));
}

function withoutCodeBlocks(text: string, blocks: Block[]): string {
  const lines = text.split('\n');
  for (const { type, start, end } of blocks) {
    if (type !== 'fence' && type !== 'code_block') continue;
    for (let line = start - 1; line < end - 1; line++) lines[line] = blank(lines[line] ?? '');
  }
  return lines.join('\n');
}

/** Drops comments, and puts each formula on one line. Every other line keeps its number. */
function tidy(text: string, prose: string): string {
  let [result, cursor] = ['', 0];
  for (const { 0: found, index } of prose.matchAll(CODE_COMMENT_OR_FORMULA)) {
    if (/^[\\`]/.test(found)) continue;
    const written = text.slice(index, index + found.length);
    const isQuoted = /^\s*>/.test(text.slice(text.lastIndexOf('\n', index) + 1, index));
    const lineStart = isQuoted ? /\n[> ]*/g : /\n/g;
    const kept = found.startsWith('$') ? written.replace(lineStart, ' ') : '';
    result += text.slice(cursor, index) + kept + (written.match(lineStart)?.join('') ?? '');
    cursor = index + found.length;
  }
  return result + text.slice(cursor);
}

function readFootnotes(text: string, prose: string): Footnote[] {
  let [line, counted] = [1, 0];
  const lineOf = (offset: number): number => {
    for (; counted < offset; counted++) if (text[counted] === '\n') line++;
    return line;
  };
  const defined = new Map<string, Footnote>();
  for (const { 1: label = '', index, indices } of prose.matchAll(FOOTNOTE)) {
    const body = text.slice(...(indices?.[2] ?? [])).replace(/^(?: {2,4}|\t)/gm, '');
    defined.set(label.toLowerCase(), { key: label.toLowerCase(), text: body, line: lineOf(index) });
  }
  [line, counted] = [1, 0];
  const called = new Map<string, Footnote>();
  for (const { 0: found, 1: label, index } of prose.matchAll(FOOTNOTE_CALL)) {
    const written = text.slice(index, index + found.length);
    if (label && text[index + found.length] === ':' && (text[index - 1] ?? '\n') === '\n') continue;
    const footnote = label
      ? defined.get(label.toLowerCase())
      : { key: written, text: written.slice(2, -1), line: lineOf(index) };
    if (footnote) called.set(footnote.key, footnote);
  }
  // One that nothing calls is still something that was written.
  return [...new Map([...called, ...defined]).values()];
}

export function readOutline(wholeText: string, bodyStart: number): Outline {
  const written = wholeText.slice(0, bodyStart).replace(/[^\n]/g, '') + wholeText.slice(bodyStart);
  const writtenBlocks = readBlocks(written);
  const text = tidy(written, withoutCodeBlocks(written, writtenBlocks));
  const blocks = text === written ? writtenBlocks : readBlocks(text);
  const prose = withoutCodeBlocks(text, blocks).replace(CODE_COMMENT_OR_FORMULA, blank);
  return {
    lines: text.split('\n'),
    blocks,
    footnotes: readFootnotes(text, prose),
    definitions: new Map(
      Array.from(prose.matchAll(DEFINITION), ([line, label = '']) => [label.toLowerCase(), line]),
    ),
  };
}

/** As in Obsidian, a heading's case and punctuation do not count. */
function headingKey(text: string): string {
  return (
    text
      .normalize('NFKC')
      .toLowerCase()
      .replace(/[^\p{L}\p{N}]/gu, '') || text.trim()
  );
}

function findSection({ blocks, lines }: Outline, subpath: string): Lines | undefined {
  const headings = blocks.flatMap(({ heading, start }) => (heading ? { ...heading, start } : []));
  let section: Lines = { start: 0, end: lines.length + 1 };
  for (const part of subpath.split('#').filter(Boolean)) {
    const inside = headings.filter(({ start }) => start > section.start && start < section.end);
    const found =
      inside.find(({ text }) => text === part) ??
      inside.find(({ text }) => headingKey(text) === headingKey(part));
    if (!found) return undefined;
    const next = inside.find(({ start, level }) => start > found.start && level <= found.level);
    section = { start: found.start, end: next?.start ?? section.end };
  }
  return section;
}

function findBlock({ blocks, lines }: Outline, id: string): Lines | undefined {
  const line =
    lines.findIndex((text) => text.endsWith(id) && /^$|[\s\]]$/.test(text.slice(0, -id.length))) + 1;
  const around = blocks.filter(({ start, end }) => start <= line && line < end);
  const [outer] = around;
  if (lines[line - 1]?.trim() !== id)
    return around.findLast(({ type }) => type === 'list_item_open') ?? outer;
  // An id on a line of its own names the list, table or quotation above it.
  return blocks.findLast(({ depth, start }) => depth === 0 && start < line);
}

/** The lines that `Heading`, `Heading#Subheading` or `^block` stands for. */
export function findPlace(outline: Outline, subpath: string): Lines | undefined {
  return subpath.startsWith('^') ? findBlock(outline, subpath) : findSection(outline, subpath);
}

/** Cuts between blocks, and inside a long list or table between its items or rows. */
export function splitPieces({ lines, blocks }: Outline, range?: Lines): Piece[] {
  const { start: first, end: last } = range ?? { start: 1, end: lines.length + 1 };
  const offsets = [0, 0];
  for (const line of lines) offsets.push((offsets.at(-1) ?? 0) + line.length + 1);
  const size = (start: number, end: number): number => (offsets[end] ?? 0) - (offsets[start] ?? 0);
  // An item that is shown by itself loses the indent that it had in its list.
  const indent = (range && /^[ \t]*/.exec(lines[first - 1] ?? '')?.[0]) ?? '';
  const pieces: Piece[] = [];
  let [from, openTags, top] = [first, 0, first];
  let tableHead: string[] = [];

  function cut(end: number, plain = size(from, end) > TOO_LONG): void {
    const own = lines
      .slice(from - 1, end - 1)
      .map((line) => (line.startsWith(indent) ? line.slice(indent.length) : line));
    const text = [...tableHead, ...own].join('\n');
    let line = from - tableHead.length;
    for (const [part] of text.matchAll(plain ? /[\s\S]{1,10000}[^\n]{0,2000}\n?/gu : /[\s\S]+/g)) {
      if (part.trim()) pieces.push({ text: part, line, plain });
      line += part.split('\n').length - 1;
    }
    [from, tableHead] = [end, []];
  }

  for (const { type, start, end, depth } of blocks) {
    if (start < first || start >= last) continue;
    const pending = size(from, start);
    if (depth === 0) {
      top = start;
      const isHuge = size(start, end) > TOO_LONG - LONG_BLOCK;
      const isBreak = openTags <= 0 ? type !== 'code_block' && pending > ENOUGH : pending > TOO_LONG / 2;
      if (isBreak || isHuge) cut(start);
      if (isHuge && type === 'fence') {
        from = start + 1;
        cut(/^\s*(```|~~~)/.test(lines[end - 2] ?? '') ? end - 1 : end, true);
        from = end;
      }
      if (type !== 'html_block') continue;
      const html = lines.slice(start - 1, end - 1).join('\n');
      openTags +=
        html.split(/<(?:details|div|table)\b/i).length - html.split(/<\/(?:details|div|table)>/i).length;
    } else if (pending > LONG_BLOCK && depth === 1 && type === 'list_item_open') cut(start);
    else if (pending > TOO_LONG / 2 && depth === 2 && type === 'tr_open' && start > top + 2) {
      cut(start);
      tableHead = lines.slice(top - 1, top + 1);
    }
  }
  cut(last);
  return pieces;
}
