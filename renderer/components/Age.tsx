import type { ReactNode } from 'react';
import { create } from 'zustand';
import { formatAge, formatMoment } from '../text/format.ts';

const useClock = create(() => ({ now: Date.now() }));
setInterval(() => useClock.setState({ now: Date.now() }), 30_000);

export function Age({ of }: { of: string }): ReactNode {
  const age = useClock(({ now }) => formatAge(of, now));
  return (
    <time dateTime={of} title={formatMoment(of)}>
      {age}
    </time>
  );
}
