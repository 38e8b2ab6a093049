import { setImmediate as yieldToOtherCalls } from 'node:timers/promises';
import type { Origin } from '../ledger/index.ts';
import { captureFile } from './capture.ts';
import type { Library } from './library.ts';
import { extensionOf, isDocument } from './read-file.ts';
import type { CaptureReceipt } from './views.ts';

/** How long one step may hold the writers' lock and the event loop. */
const STEP_MS = 40;

export interface CaptureRun {
  /** Runs one step as a transaction, on a fresh view, so that a new withholding takes effect at once. */
  write<Result>(step: (library: Library) => Result): Result;
  origin: Origin;
  reviewAfter?: string;
  signal: AbortSignal;
  onProgress(done: number, total: number): void;
}

function emptyReceipt(): CaptureReceipt {
  return { captured: [], unchanged: [], failed: [], passedOver: {} };
}

/** Captures these files in short transactions. What is done before a cancel stays. */
export async function captureFiles(files: readonly string[], run: CaptureRun): Promise<CaptureReceipt> {
  const receipt = emptyReceipt();
  let done = 0;
  while (done < files.length) {
    run.signal.throwIfAborted();
    run.write((library) => {
      const { withholding, audience } = library.parts;
      const deadline = performance.now() + STEP_MS;
      if (done > 0) library.assumeNoMoves();
      do {
        const path = files[done++] ?? '';
        if (audience === 'assistant' && withholding.withheldBy(path)) continue;
        const result = captureFile(library, path, run.origin, run.reviewAfter);
        if ('problem' in result) {
          receipt.failed.push({ path, problem: result.problem });
        } else {
          const { id, newest } = result.source;
          receipt[result.isNew ? 'captured' : 'unchanged'].push({ id, path, version: newest.payload.number });
        }
      } while (done < files.length && performance.now() < deadline);
      if (done < files.length) library.lookForMoves();
    });
    run.onProgress(done, files.length);
    await yieldToOtherCalls();
  }
  return receipt;
}

/** Captures a file, or the documents in and below a folder. Withheld ones are neither read nor counted. */
export async function capturePath(library: Library, path: string, run: CaptureRun): Promise<CaptureReceipt> {
  const { folder, withholding } = library.parts;
  if (!folder.stats(path)?.isDirectory()) return captureFiles([path], run);

  const files: string[] = [];
  const { failed, passedOver } = emptyReceipt();
  const items = folder.walk(path, {
    skip: (item) => withholding.withheldBy(item.path) !== undefined,
    onUnreadable: (unopened) => failed.push({ path: unopened, problem: 'the folder could not be opened' }),
  });
  let seen = 0;
  for (const item of items) {
    if (++seen % 500 === 0) {
      await yieldToOtherCalls();
      run.signal.throwIfAborted();
    }
    if (item.type === 'folder') continue;
    const extension = extensionOf(item.path) || 'no extension';
    if (isDocument(item.path)) files.push(item.path);
    else passedOver[extension] = (passedOver[extension] ?? 0) + 1;
  }
  const receipt = await captureFiles(files, run);
  return { ...receipt, failed: [...failed, ...receipt.failed], passedOver };
}
