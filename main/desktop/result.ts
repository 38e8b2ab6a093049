import type { Log } from '../server/connection/index.ts';
import { explain } from '../storage/index.ts';
import type { Result } from './bridge.ts';

/** Runs `work`, and turns a failure into a value that can cross to another process. */
export async function toResult<Value>(work: () => Value | Promise<Value>, log: Log): Promise<Result<Value>> {
  try {
    return { ok: true, value: await work() };
  } catch (error) {
    const failure = explain(error);
    if (failure.cause) log('A request failed', failure);
    return { ok: false, error: { code: failure.code, message: failure.message } };
  }
}
