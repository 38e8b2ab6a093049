import { setTimeout as delay } from 'node:timers/promises';
import { type SyncControl, syncVault } from './sync.ts';
import type { Survey, Vault } from './vault.ts';

/** A vault that takes longer than this to look through is not looked at on every call. */
const QUICK_LOOK_MS = 25;

export interface LookPolicy {
  /** How old the last look at a large vault may be. */
  maxAgeMs: number;
  /** How long to wait for a look, which then carries on by itself. */
  patienceMs: number;
}

/** Keeps one project's vault in step with its folder, between calls. */
export class VaultKeeper {
  readonly survey: Survey = { folders: [], attachments: [], isHollow: false };
  #running: Promise<void> | undefined;
  #queued: Promise<void> | undefined;
  #lookedAt = Number.NEGATIVE_INFINITY;
  #root: string | undefined;

  get hasLooked(): boolean {
    return this.#root !== undefined;
  }

  /** Looks at the folder as it is from now on. Calls that arrive meanwhile share one further look. */
  sync(open: () => Vault, control?: SyncControl): Promise<void> {
    if (this.#running) {
      this.#queued ??= this.idle().then(() => {
        this.#queued = undefined;
        return this.sync(open, control);
      });
      return this.#queued;
    }
    control?.signal?.throwIfAborted();
    const startedAt = performance.now();
    const vault = open();
    this.#root = vault.place.root;
    this.#running = syncVault(vault, control).finally(() => {
      const now = performance.now();
      this.#lookedAt = now - startedAt > QUICK_LOOK_MS ? now : Number.NEGATIVE_INFINITY;
      this.#running = undefined;
    });
    return this.#running;
  }

  /** Waits for a look if one is due. */
  async catchUp(open: () => Vault, { maxAgeMs, patienceMs }: LookPolicy, signal: AbortSignal): Promise<void> {
    const isFresh = performance.now() - this.#lookedAt < maxAgeMs && this.#root === open().place.root;
    const look = isFresh ? this.#running : this.sync(open, { signal });
    if (!look) return;
    const timer = new AbortController();
    // What was saved earlier can still be read when the disk is full or the folder is locked.
    await Promise.race([look, delay(patienceMs, undefined, { signal: timer.signal })]).catch(() => {});
    timer.abort();
  }

  async idle(): Promise<void> {
    await this.#running?.catch(() => {});
  }
}
