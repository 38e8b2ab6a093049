import { dismissToast, showFailure, showToast, useToasts } from './toasts.ts';

interface Done {
  message: string;
  reverse: () => Promise<void>;
}

/** Settles on nothing when the action changed nothing. */
type Step = Promise<Done | undefined>;

const MAX_STEPS = 200;

let steps: Step[] = [];
let queue: Promise<unknown> = Promise.resolve();

/** Actions and their undoing reach the project in the order of the key presses. */
function inTurn<Result>(work: () => Promise<Result>): Promise<Result | undefined> {
  const result = queue.then(work).catch((error: unknown) => void showFailure(error));
  queue = result;
  return result;
}

/**
 * Runs an action and offers Undo once it is saved. The step is listed at once, so that an Undo
 * pressed before the reply takes back this action and not the one before.
 */
export async function perform(action: () => Step): Promise<void> {
  const step: Step = inTurn(async () => {
    const done = await action();
    if (done && steps.includes(step)) showToast(done.message, () => undo(step));
    return done;
  });
  steps = [...steps.slice(1 - MAX_STEPS), step];
  if (!(await step)) forget(step);
}

function forget(step: Step): void {
  steps = steps.filter((other) => other !== step);
}

function undo(step: Step): void {
  if (!steps.includes(step)) return;
  forget(step);
  void inTurn(async () => {
    const done = await step;
    if (!done) return;
    await done.reverse();
    showToast(`Undone: ${done.message}`);
  });
}

export function undoLast(): void {
  const step = steps.at(-1);
  if (step) undo(step);
  else showToast('There is nothing to undo.');
}

export function clearUndo(): void {
  steps = [];
  const { notice } = useToasts.getState();
  if (notice?.undo) dismissToast(notice.id);
}
