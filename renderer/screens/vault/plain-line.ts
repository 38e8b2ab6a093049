/** One line of a note as it reads, for an outline or an excerpt. */
export function plainLine(line: string): string {
  return line
    .replace(/^(?:[>\s]|#+ |[-*+] (?:\[.\] )?)*/, '')
    .replace(/!?\[\[(?:[^\]|]*\|)?([^\]]*)\]\]/g, '$1')
    .replace(/!?\[([^\]]*)\]\([^)]*\)/g, '$1')
    .replace(/\*\*|==|`/g, '');
}
