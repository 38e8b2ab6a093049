import { CairnError } from '../errors.ts';
import type { Pacer } from '../pacer.ts';
import type { Pack, PackStore } from './store.ts';
import { PackWriter, type Shelf } from './writer.ts';

const SMALL_PACK_BYTES = 1024 * 1024;
const SMALL_PACKS_ALLOWED = 64;

export interface Sweep {
  /** Every object that is still needed. */
  live: ReadonlyMap<string, Shelf>;
  /** The share of a pack that may be dead before it is worth rewriting. */
  tolerance: number;
  pacer: Pacer;
}

async function rewrite(
  store: PackStore,
  packs: Pack[],
  keep: string[],
  { live, pacer }: Sweep,
): Promise<void> {
  const writer = new PackWriter(store.folder);
  try {
    for (const hash of keep) {
      const content = store.read(hash);
      if (!content)
        throw new CairnError('damaged', 'A checkpoint is damaged, so some space was not returned.');
      await writer.add(hash, content, live.get(hash) ?? 'content');
      if (pacer.due) await pacer.pause();
    }
    await writer.publish();
  } finally {
    writer.discard();
  }
  for (const pack of packs) store.remove(pack);
}

/**
 * Returns the space of objects that are no longer needed. What is kept is on disk in its new pack before
 * the old one goes. Call it only while holding the writers' lock.
 */
export async function sweep(store: PackStore, options: Sweep): Promise<void> {
  const { live, tolerance, pacer } = options;
  // Of two copies, the one that stays is proved first.
  for (const block of store.packs.flatMap((pack) => pack.blocks ?? [])) {
    for (const [hash] of block.objects)
      if (live.has(hash) && !store.isReadFrom(hash, block)) store.read(hash);
    if (pacer.due) await pacer.pause();
  }
  // While something is missing, a damaged pack may hold the only trace of it.
  const isComplete = live.keys().every((hash) => store.has(hash));
  const usage = store.packs.flatMap((pack) => {
    const objects = (pack.blocks ?? []).flatMap((block) => block.objects.map(([hash]) => ({ hash, block })));
    if (!isComplete && (!pack.blocks || objects.some(({ hash }) => live.has(hash) && !store.has(hash))))
      return [];
    const keep = objects
      .filter(({ hash, block }) => live.has(hash) && store.isReadFrom(hash, block))
      .map(({ hash }) => hash);
    const keptBytes = keep.reduce((sum, hash) => sum + store.storedBytes(hash), 0);
    return {
      pack,
      keep,
      wasteful: keep.length < objects.length && pack.size - keptBytes >= pack.size * tolerance,
    };
  });

  try {
    // Whole packs first: that needs no free space.
    for (const { pack } of usage.filter(({ keep }) => keep.length === 0)) store.remove(pack);
    const [small, large] = [true, false].map((isSmall) =>
      usage.filter(({ pack, keep }) => keep.length > 0 && pack.size < SMALL_PACK_BYTES === isSmall),
    ) as [typeof usage, typeof usage];
    const merged = small.length > SMALL_PACKS_ALLOWED ? small : small.filter(({ wasteful }) => wasteful);
    for (const group of [merged, ...large.filter(({ wasteful }) => wasteful).map((one) => [one])]) {
      await rewrite(
        store,
        group.map(({ pack }) => pack),
        group.flatMap(({ keep }) => keep),
        options,
      );
    }
  } finally {
    store.refresh();
  }
}
