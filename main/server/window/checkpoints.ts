import { z } from 'zod';
import {
  browseCheckpoint,
  type Comparison,
  changeSettings,
  checkpointSettings,
  compareCheckpoints,
  deleteCheckpoints,
  editCheckpoint,
  fileHistory,
  findCheckpoint,
  LARGEST_UNASKED_BYTES,
  measureFolder,
  notHeld,
  previewCurrent,
  previewStored,
  takeCheckpoint,
  timeline,
} from '../../features/checkpoints/index.ts';
import { startCheckpoint, taskOf } from '../checkpoint-jobs.ts';
import { forPerson } from '../operation.ts';
import { place } from '../places.ts';

const id = z.string();
const label = z.string().trim().min(0).max(200).optional();

export const checkpointOperations = {
  checkpoints_list: forPerson({
    access: 'scan',
    input: z.strictObject({}),
    handle: (context) => timeline(taskOf(context)),
  }),

  /** What a first checkpoint would hold. When `waitsForPerson`, the app will not take it unasked. */
  checkpoint_estimate: forPerson({
    access: 'scan',
    input: z.strictObject({}),
    async handle(context) {
      const size = await measureFolder(taskOf(context));
      return { ...size, waitsForPerson: size.bytes > LARGEST_UNASKED_BYTES };
    },
  }),

  /** `download` reads files that are online only, which makes the cloud drive fetch them. */
  checkpoint_take: forPerson({
    access: 'job',
    input: z.strictObject({ label, download: z.boolean().optional() }),
    handle: (context, options) => ({
      jobId: startCheckpoint(context, (task) => takeCheckpoint(task, options)).id,
    }),
  }),

  /** An empty label removes the label. */
  checkpoint_edit: forPerson({
    access: 'write',
    input: z.strictObject({ id, label, pinned: z.boolean().optional() }),
    handle({ checkpoints: { ledger }, origin }, { id: checkpointId, ...edit }) {
      editCheckpoint(ledger, findCheckpoint(ledger, checkpointId).id, edit, origin);
      return null;
    },
  }),

  checkpoints_delete: forPerson({
    access: 'job',
    input: z.strictObject({ ids: z.array(id) }),
    handle: (context, { ids }) => deleteCheckpoints(taskOf(context), ids),
  }),

  checkpoint_settings_change: forPerson({
    access: 'write',
    input: checkpointSettings.partial(),
    handle({ checkpoints }, change) {
      changeSettings(checkpoints.ledger, change);
      return null;
    },
  }),

  /** `to` is a checkpoint's id or `now`. Without `from`, everything counts as added. */
  checkpoint_compare: forPerson({
    access: 'scan',
    input: z.strictObject({ from: id.optional(), to: id }),
    async handle(context, { from, to }): Promise<Comparison> {
      const { changes, unprotected } = await compareCheckpoints(taskOf(context), from, to);
      return { changes, unprotected };
    },
  }),

  checkpoint_left_out: forPerson({
    access: 'read',
    input: z.strictObject({ id }),
    handle: (context, args) => notHeld(taskOf(context), findCheckpoint(context.checkpoints.ledger, args.id)),
  }),

  checkpoint_browse: forPerson({
    access: 'read',
    input: z.strictObject({ id, path: place }),
    handle: (context, args) => browseCheckpoint(taskOf(context), args.id, args.path),
  }),

  /** `id` is a checkpoint's, or `now`. */
  checkpoint_preview: forPerson({
    access: 'scan',
    input: z.strictObject({ id, path: place }),
    handle: (context, args) =>
      args.id === 'now'
        ? previewCurrent(taskOf(context), args.path)
        : previewStored(taskOf(context), args.id, args.path),
  }),

  file_history: forPerson({
    access: 'scan',
    input: z.strictObject({ path: place }),
    handle: (context, { path }) => fileHistory(taskOf(context), path),
  }),
};
