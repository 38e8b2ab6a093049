/** Scrolls to an element, opening whatever it is folded inside, and lights it up for a moment. */
export function showElement(element: Element | null | undefined): void {
  if (!element) return;
  for (let fold = element.closest('details'); fold; fold = fold.parentElement?.closest('details') ?? null)
    fold.open = true;
  element.scrollIntoView({ block: element.matches('h1, h2, h3, h4, h5, h6') ? 'start' : 'center' });
  element.animate({ backgroundColor: ['var(--highlight)', 'var(--highlight)', 'transparent'] }, 1600);
}

/** The innermost block of the note itself, not of one embedded in it, that holds this line. */
export function elementAt(piece: Element, line: number): Element {
  const blocks = [...piece.querySelectorAll<HTMLElement>('[data-line]:not(.note-embed *)')];
  return blocks.findLast(({ dataset }) => Number(dataset.line) <= line) ?? blocks[0] ?? piece;
}
