import type { ReactNode } from 'react';
import { Text } from './Text.tsx';
import { VirtualFlow } from './VirtualFlow.tsx';

/** Each file that something failed on, with the reason. */
export function Problems({
  label,
  problems,
}: {
  label: string;
  problems: { path: string; problem: string }[];
}): ReactNode {
  return (
    <div className="card problems">
      <VirtualFlow label={label} items={problems} estimateHeight={() => 46} padding={[4, 4]}>
        {({ path, problem }) => (
          <>
            <p className="field-name">
              <Text>{path}</Text>
            </p>
            <p className="muted small problem">
              <Text>{problem}</Text>
            </p>
          </>
        )}
      </VirtualFlow>
    </div>
  );
}
