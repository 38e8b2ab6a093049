const HOLD_MS = 5000;

let hold: AbortController | undefined;

/** Embeds and pictures that load afterwards push it away, so it is brought back until the person moves on. */
function holdInView(element: Element): void {
  const scroll = (): void =>
    element.scrollIntoView({ block: element.matches('h1, h2, h3, h4, h5, h6') ? 'start' : 'center' });
  scroll();
  hold?.abort();
  const controller = new AbortController();
  hold = controller;
  const release = (): void => controller.abort();
  const observer = new ResizeObserver(scroll);
  for (const piece of element.closest('article')?.querySelectorAll('.note-piece') ?? [])
    observer.observe(piece);
  controller.signal.addEventListener('abort', () => observer.disconnect());
  for (const type of ['wheel', 'pointerdown', 'keydown']) {
    window.addEventListener(type, release, { capture: true, passive: true, signal: controller.signal });
  }
  setTimeout(release, HOLD_MS);
}

/** Scrolls to an element, opening whatever it is folded inside, and lights it up for a moment. */
export function showElement(element: Element | null | undefined): void {
  if (!element) return;
  for (let fold = element.closest('details'); fold; fold = fold.parentElement?.closest('details') ?? null)
    fold.open = true;
  holdInView(element);
  element.animate({ backgroundColor: ['var(--highlight)', 'var(--highlight)', 'transparent'] }, 1600);
}

/** The innermost block of the note itself, not of one embedded in it, that holds this line. */
export function elementAt(piece: Element, line: number): Element {
  const blocks = [...piece.querySelectorAll<HTMLElement>('[data-line]:not(.note-embed *)')];
  return blocks.findLast(({ dataset }) => Number(dataset.line) <= line) ?? blocks[0] ?? piece;
}
