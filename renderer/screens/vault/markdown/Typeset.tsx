import 'katex/dist/katex.min.css';
import katex from 'katex';
import { type ReactNode, useLayoutEffect, useRef } from 'react';

/** A formula that cannot be read stays as it was written. */
export default function Typeset({ source }: { source: string }): ReactNode {
  const ref = useRef<HTMLSpanElement>(null);
  const displayMode = source.startsWith('$$');
  useLayoutEffect(() => {
    const element = ref.current as HTMLSpanElement;
    const formula = displayMode ? source.slice(2, -2) : source.slice(1, -1);
    try {
      katex.render(formula, element, { displayMode, strict: false, maxSize: 20 });
    } catch {
      element.textContent = source;
    }
  }, [source, displayMode]);
  return <span ref={ref} className={displayMode ? 'note-formula' : undefined} />;
}
