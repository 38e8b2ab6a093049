import { z } from 'zod';
import type { CaptureReceipt } from '../../features/documents/index.ts';
import { moment, oneLine } from '../../features/text/index.ts';
import { CairnError } from '../../storage/index.ts';
import { receiptSummary, startCapture } from '../capture-job.ts';
import { type Context, forAssistant, type Reply } from '../operation.ts';
import { sectionsReply } from '../replies/budget.ts';
import { DEFAULT_MAX_CHARS } from '../replies/frame.ts';
import { writingTool } from './inputs.ts';
import { replyWhenDone } from './waiting.ts';

const FAILURES_NAMED = 10;

function receiptReply({ project }: Context, receipt: CaptureReceipt): Reply {
  const { captured, unchanged, failed } = receipt;
  const [failure, ...others] = receipt.failed;
  if (failure && others.length + receipt.captured.length + receipt.unchanged.length === 0) {
    throw new CairnError(
      'invalid',
      `Nothing was captured: ${oneLine(failure.path)} was not read, because ${failure.problem}.`,
    );
  }
  const heading = [
    `${receiptSummary(receipt)} Capturing approves nothing in them.`,
    ...failed
      .slice(0, FAILURES_NAMED)
      .map(({ path, problem }) => `Not read: ${oneLine(path).slice(-150)}, because ${problem}.`),
  ];
  const lines = (files: CaptureReceipt['captured'], note: string): { id: string; text: () => string }[] =>
    files.map(({ id, path, version }) => ({
      id,
      text: () => `[${id}] ${oneLine(path)} · version ${version}${note}`,
    }));
  const blocks = [...lines(captured, ''), ...lines(unchanged, ' · unchanged')];
  const frame = { project, maxChars: DEFAULT_MAX_CHARS };
  return {
    text: sectionsReply(frame, [{ heading: heading.join('\n'), noun: 'document', blocks, share: 1 }]),
    data: receipt,
  };
}

export const documentCapture = forAssistant({
  tool: {
    title: 'Capture documents',
    description:
      'Call to make project files searchable and readable here: one text file, or the Markdown and text in a folder ("." is the whole project). Changes no file.',
  },
  access: 'job',
  input: z.strictObject({
    path: z.string().min(1).max(1000),
    review_after: moment.optional(),
    ...writingTool,
  }),
  handle: (context, { path, review_after }) =>
    replyWhenDone(context, startCapture(context, path, review_after), (receipt) =>
      receiptReply(context, receipt),
    ),
});
