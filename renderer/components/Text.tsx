import { EyeOff } from 'lucide-react';
import type { ReactNode } from 'react';
import { plural } from '../text/format.ts';
import { countInvisible, describeInvisible, splitInvisible } from '../text/invisible.ts';
import { Notice } from './Notice.tsx';

/** Anyone's words, as text, with each invisible run replaced by a label. */
export function Text({ children }: { children: string }): ReactNode {
  return splitInvisible(children).map((run) =>
    run.hidden ? (
      <span key={run.start} className="invisible-run">
        {describeInvisible(run.text)}
      </span>
    ) : (
      run.text
    ),
  );
}

export function InvisibleWarning({ within }: { within: unknown }): ReactNode {
  const count = countInvisible(within);
  if (count === 0) return null;
  return (
    <Notice tone="warn" icon={EyeOff} title={`Contains ${plural(count, 'invisible character')}`}>
      An assistant can read them though you normally cannot. They are shown here as red labels.
    </Notice>
  );
}
