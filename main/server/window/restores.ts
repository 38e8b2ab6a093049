import { z } from 'zod';
import {
  answerAsk,
  endRestore,
  findRestore,
  planRestore,
  waitingAsks,
} from '../../features/checkpoints/index.ts';
import { CairnError } from '../../storage/index.ts';
import { startRestore, taskOf } from '../checkpoint-jobs.ts';
import { forPerson } from '../operation.ts';
import { place } from '../places.ts';

const id = z.string();

const request = z.union([
  z.strictObject({ checkpointId: id, paths: z.array(place).optional(), asCopy: z.boolean().optional() }),
  z.strictObject({ undo: id }),
  z.strictObject({ finish: id }),
]);

export const restoreOperations = {
  restore_plan: forPerson({
    access: 'scan',
    input: z.strictObject({ request }),
    handle: (context, args) => planRestore(taskOf(context), args.request),
  }),

  /** Answers when the restore has ended. Meanwhile it is a job, with progress and Cancel. */
  restore_run: forPerson({
    access: 'job',
    input: z.strictObject({
      request,
      planId: id,
      skip: z.array(z.number()).optional(),
      askId: id.optional(),
    }),
    handle: (context, { request: what, ...approval }) => startRestore(context, what, approval).result,
  }),

  /** Leaves an interrupted or incomplete restore as it is, and stops offering to finish it. */
  restore_keep: forPerson({
    access: 'write',
    input: z.strictObject({ id }),
    handle({ checkpoints: { ledger }, origin }, args) {
      if (ledger.linkedTo(args.id, 'ends').length === 0) {
        throw new CairnError('conflict', 'That restore is still running.');
      }
      endRestore(ledger, findRestore(ledger, args.id).id, { state: 'kept', failures: [] }, origin);
      return null;
    },
  }),

  restore_asks: forPerson({
    access: 'read',
    input: z.strictObject({}),
    handle: ({ checkpoints }) => waitingAsks(checkpoints.ledger),
  }),

  /** `declined: false` undoes a decline. */
  restore_ask_decline: forPerson({
    access: 'write',
    input: z.strictObject({ id, declined: z.boolean() }),
    handle({ checkpoints }, args) {
      answerAsk(checkpoints.ledger, args.id, args.declined ? 'declined' : 'waiting');
      return null;
    },
  }),
};
