const TASK = /^([> \t]*(?:(?:[-*+]|\d+[.)])[ \t]+)+\[)([^\]])(?=\])/u;

/** Ticks the task on this line if it is open, and opens it if it has any mark. Nothing else changes. */
export function toggleTask(text: string, line: number): string {
  const lines = text.split('\n');
  const toggled = lines[line - 1]?.replace(TASK, (_, start, mark) => start + (mark === ' ' ? 'x' : ' '));
  return toggled === undefined ? text : lines.with(line - 1, toggled).join('\n');
}
