import { type CaptureReceipt, capturePath, reachablePath } from '../features/documents/index.ts';
import { counted } from '../features/text/index.ts';
import { CairnError } from '../storage/index.ts';
import type { StartedJob } from './jobs.ts';
import type { Context } from './operation.ts';

export function receiptSummary({ captured, unchanged, failed, passedOver }: CaptureReceipt): string {
  const others = Object.entries(passedOver).sort((first, second) => second[1] - first[1]);
  const otherCount = others.reduce((sum, [, count]) => sum + count, 0);
  const commonest = others.slice(0, 4).map(([extension, count]) => `${count} ${extension.slice(0, 12)}`);
  const parts = [
    `${counted(captured.length, 'document')} read`,
    unchanged.length > 0 && `${unchanged.length} unchanged`,
    failed.length > 0 && `${failed.length} could not be read`,
    otherCount > 0 &&
      `${counted(otherCount, 'other file')} not read (${commonest.join(', ')}${others.length > 4 ? ', …' : ''})`,
  ];
  return `${parts.filter(Boolean).join(', ')}.`;
}

export function startCapture(
  context: Context,
  given: string,
  reviewAfter?: string,
): StartedJob<CaptureReceipt> {
  const { library, origin, jobs, write } = context;
  const path = reachablePath(library, given);
  if (path === undefined) {
    throw new CairnError(
      'not_found',
      library.parts.folder.exists()
        ? 'That is not a file or folder that can be read in this project; give a path inside its folder, or "." for all of it.'
        : "The project's folder cannot be found; put it back, or connect the drive that it is on.",
    );
  }
  return jobs.start({
    kind: 'documents',
    label: 'Reading documents',
    origin,
    work: (control) => capturePath(library, path, { ...control, write, origin, reviewAfter }),
    report: (receipt) => ({ summary: receiptSummary(receipt), problems: receipt.failed }),
  });
}
