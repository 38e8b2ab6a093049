import { z } from 'zod';
import { FIELDS } from '../../features/records/index.ts';
import { forAssistant } from '../operation.ts';
import { evidence, id, recordingTool } from './inputs.ts';
import { record } from './recording.ts';

/** A person may jot a decision down in two lines. An assistant must show its reasoning. */
export const ASSISTANT_DECISION = FIELDS.decision.required({
  expected: true,
  reconsider_when: true,
  uncertainty: true,
  alternatives: true,
});

/** The record's own fields out of a tool's flat arguments. */
function fieldsOf<Schema extends z.ZodObject>(schema: Schema, input: object): z.output<Schema> {
  return Object.fromEntries(
    Object.entries(input).filter(([name]) => name in schema.shape),
  ) as z.output<Schema>;
}

export const decisionRecord = forAssistant({
  tool: {
    title: 'Record a decision',
    description:
      'Call when something is decided or agreed. Usable at once, labelled unreviewed. Quoted evidence flags it if that passage changes. To change a decision, give its id as supersedes. Texts up to 4,000 characters.',
  },
  access: 'write',
  input: z.strictObject({
    ...ASSISTANT_DECISION.shape,
    evidence,
    supersedes: id.optional(),
    ...recordingTool,
  }),
  handle: (context, input) =>
    record(
      context,
      {
        content: { kind: 'decision', fields: fieldsOf(FIELDS.decision, input) },
        evidence: input.evidence,
        supersedes: input.supersedes,
      },
      input,
    ),
});

export const lessonPropose = forAssistant({
  tool: {
    title: 'Propose a lesson',
    description:
      'Call when a correction, mistake or success should guide future work. It becomes guidance only if the person accepts it in the Cairn app.',
  },
  access: 'write',
  input: z.strictObject({ ...FIELDS.lesson.shape, evidence, supersedes: id.optional(), ...recordingTool }),
  handle: (context, input) =>
    record(
      context,
      {
        content: { kind: 'lesson', fields: fieldsOf(FIELDS.lesson, input) },
        evidence: input.evidence,
        supersedes: input.supersedes,
      },
      input,
    ),
});

export const requirementsPropose = forAssistant({
  tool: {
    title: 'Propose requirements',
    description:
      'Call when what the project must achieve is set or changed. Send the whole new list, and as base_version the version that memory_context shows. The person approves it in the Cairn app.',
  },
  access: 'write',
  input: z.strictObject({ ...FIELDS.requirements.shape, evidence, ...recordingTool }),
  handle: (context, input) =>
    record(
      context,
      {
        content: { kind: 'requirements', fields: fieldsOf(FIELDS.requirements, input) },
        evidence: input.evidence,
      },
      input,
    ),
});
