import { setTimeout as delay } from 'node:timers/promises';
import type { StartedJob } from '../jobs.ts';
import type { Context, Reply } from '../operation.ts';
import { plainReply } from '../replies/frame.ts';

const LONGEST_WAIT_MS = 20_000;

/** The reply for a job's result, or the job's id when a client would otherwise time out. A command waits. */
export async function replyWhenDone<Result>(
  { origin, project }: Context,
  job: StartedJob<Result>,
  reply: (result: Result) => Reply | Promise<Reply>,
): Promise<Reply> {
  const timer = new AbortController();
  const finished = job.result.then((result) => ({ result }));
  const patience =
    origin.type === 'command' ? [] : [delay(LONGEST_WAIT_MS, undefined, { signal: timer.signal })];
  const outcome = await Promise.race([finished, ...patience]).finally(() => timer.abort());
  if (outcome) return reply(outcome.result);
  return {
    text: plainReply(
      project,
      `Still working, as job [${job.id}]; see its progress with memory_list view=jobs.`,
    ),
  };
}
