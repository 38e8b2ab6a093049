import { setImmediate as nextTurn } from 'node:timers/promises';

const TURN_MS = 25;

/** Lets long synchronous work share its process: `if (pacer.due) await pacer.pause()`. */
export class Pacer {
  readonly #signal: AbortSignal | undefined;
  #turnEnds = performance.now() + TURN_MS;

  constructor(signal?: AbortSignal) {
    this.#signal = signal;
  }

  get due(): boolean {
    return performance.now() > this.#turnEnds;
  }

  /** Lets other calls run, and throws if the work has been cancelled. */
  async pause(): Promise<void> {
    await nextTurn();
    this.#signal?.throwIfAborted();
    this.#turnEnds = performance.now() + TURN_MS;
  }
}
