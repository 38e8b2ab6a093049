import { QueryClient } from '@tanstack/react-query';

export const cache = new QueryClient({
  defaultOptions: { queries: { networkMode: 'always', retry: false, staleTime: Infinity, gcTime: 60_000 } },
});

let running: Promise<void> = Promise.resolve();
let waiting: Promise<void> | undefined;

/**
 * Reads everything on screen again, and settles once it reflects all that happened before the call.
 * Calls that arrive during a pass share the next one, so a stream of changes cannot pile up reads.
 */
export function refresh(): Promise<void> {
  waiting ??= running.then(() => {
    waiting = undefined;
    running = readAgain();
    return running;
  });
  return waiting;
}

async function readAgain(): Promise<void> {
  // A first read that is still under way may predate the change, so it must finish before it is repeated.
  const underWay = cache.getQueryCache().findAll({ fetchStatus: 'fetching' });
  await Promise.allSettled(underWay.map((query) => query.promise));
  await cache.invalidateQueries();
}
