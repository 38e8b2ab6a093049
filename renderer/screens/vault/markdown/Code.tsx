import { Copy } from 'lucide-react';
import { lazy, type ReactNode, Suspense, useDeferredValue } from 'react';
import { IconButton } from '../../../components/Button.tsx';
import { Text } from '../../../components/Text.tsx';
import { copyText } from '../../../data/copy.ts';
import { countInvisible } from '../../../text/invisible.ts';

const Highlighted = lazy(() => import('./Highlighted.tsx'));
const Typeset = lazy(() => import('./Typeset.tsx'));

const MAX_HIGHLIGHTED = 12_000;

export function CodeBlock({
  language,
  source = '',
  ...rest
}: {
  language?: string;
  source?: string;
}): ReactNode {
  const plain = <Text>{source}</Text>;
  // Colours come a moment after the text, since a language's first use is slow.
  const isDrawn = useDeferredValue(true, false);
  const isHighlighted =
    isDrawn && language && source.length <= MAX_HIGHLIGHTED && countInvisible(source) === 0;
  return (
    <pre data-language={language} {...rest}>
      <code>
        {isHighlighted ? (
          <Suspense fallback={plain}>
            <Highlighted language={language} source={source} />
          </Suspense>
        ) : (
          plain
        )}
      </code>
      <IconButton label="Copy code" icon={Copy} onClick={() => copyText(source, 'Copied')} />
    </pre>
  );
}

/** `source` includes its dollar signs. */
export function Formula({ source }: { source: string }): ReactNode {
  const plain = <Text>{source}</Text>;
  if (countInvisible(source) > 0) return plain;
  return (
    <Suspense fallback={plain}>
      <Typeset source={source} />
    </Suspense>
  );
}
