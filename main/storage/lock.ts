import { setTimeout as delay } from 'node:timers/promises';
import type { SqliteDriver } from './driver.ts';
import { systemCode } from './errors.ts';

const RETRY_MS = 20;

/** A lock between processes and within one. It is SQLite's own file lock, which a crash releases. */
export class Lock {
  readonly #file: string;
  readonly #driver: SqliteDriver;

  constructor(file: string, driver: SqliteDriver) {
    this.#file = file;
    this.#driver = driver;
  }

  /** The function that releases the lock, or undefined when someone else holds it. */
  tryAcquire(): (() => void) | undefined {
    const connection = this.#driver(this.#file);
    try {
      // With its journal in memory, the lock needs no disk space.
      connection.exec('PRAGMA busy_timeout = 0; PRAGMA journal_mode = MEMORY; BEGIN IMMEDIATE');
      return () => void connection.close();
    } catch (error) {
      connection.close();
      if (systemCode(error) === 'SQLITE_BUSY') return undefined;
      throw error;
    }
  }

  async hold<Result>(work: () => Promise<Result>, signal?: AbortSignal): Promise<Result> {
    let release = this.tryAcquire();
    while (!release) {
      await delay(RETRY_MS);
      signal?.throwIfAborted();
      release = this.tryAcquire();
    }
    try {
      return await work();
    } finally {
      release();
    }
  }
}
