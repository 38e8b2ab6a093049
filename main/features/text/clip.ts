/** A slice that never splits a character in two. */
export function sliceWhole(text: string, start: number, end: number): string {
  const splits = (index: number): boolean => index > 0 && (text.codePointAt(index - 1) ?? 0) > 0xffff;
  const from = Math.max(0, start);
  return text.slice(splits(from) ? from - 1 : from, splits(end) ? end - 1 : end);
}

export function clip(text: string, length: number): string {
  return text.length <= length ? text : `${sliceWhole(text, 0, length - 1).trimEnd()}…`;
}

export function oneLine(text: string): string {
  return text.replace(/\s+/g, ' ').trim();
}

/** The line, counted from 1, that holds this position. */
export function lineAt(text: string, position: number): number {
  return (text.slice(0, position).match(/\r\n?|\n/g)?.length ?? 0) + 1;
}

export function counted(count: number, noun: string, plural = `${noun}s`): string {
  return `${count.toLocaleString('en')} ${count === 1 ? noun : plural}`;
}

export function byteSize(bytes: number): string {
  const power = Math.min(4, Math.floor(Math.log10(Math.max(1, bytes)) / 3));
  const amount = (bytes / 1000 ** power).toLocaleString('en', { maximumSignificantDigits: 3 });
  return `${amount} ${['bytes', 'KB', 'MB', 'GB', 'TB'][power]}`;
}
