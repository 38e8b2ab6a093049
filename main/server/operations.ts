import type { z } from 'zod';
import { CairnError } from '../storage/index.ts';
import { jsonSchemaOf } from './arguments.ts';
import type { AssistantOperation, Operation } from './operation.ts';
import { check } from './tools/check.ts';
import { documentCapture } from './tools/document-capture.ts';
import { memoryContext } from './tools/memory-context.ts';
import { memoryGet } from './tools/memory-get.ts';
import { memoryList } from './tools/memory-list.ts';
import { memorySearch } from './tools/memory-search.ts';
import { memoryWrite } from './tools/memory-write.ts';
import { decisionRecord, lessonPropose, requirementsPropose } from './tools/record-tools.ts';
import { documentOperations } from './window/documents.ts';
import { recordOperations } from './window/records.ts';
import { reviewOperations } from './window/review.ts';

/** All that an assistant or the command line can do. Nothing here approves. */
export const ASSISTANT_OPERATIONS: Record<string, AssistantOperation> = {
  memory_context: memoryContext,
  memory_search: memorySearch,
  memory_get: memoryGet,
  memory_list: memoryList,
  decision_record: decisionRecord,
  lesson_propose: lessonPropose,
  requirements_propose: requirementsPropose,
  memory_write: memoryWrite,
  document_capture: documentCapture,
  check,
};

/** All that the window can do. Only Electron's main process can reach these. */
export const PERSON_OPERATIONS = { ...recordOperations, ...reviewOperations, ...documentOperations };

export type PersonApi = {
  [Name in keyof typeof PERSON_OPERATIONS]: {
    input: z.input<(typeof PERSON_OPERATIONS)[Name]['input']>;
    output: Awaited<ReturnType<(typeof PERSON_OPERATIONS)[Name]['handle']>>;
  };
};

export function isAssistantOperation(name: string): boolean {
  return Object.hasOwn(ASSISTANT_OPERATIONS, name);
}

function named<Found>(table: Record<string, Found>, name: string): Found {
  const operation = Object.hasOwn(table, name) ? table[name] : undefined;
  if (!operation)
    throw new CairnError('not_found', 'Cairn has no such tool; use one from its list of tools.');
  return operation;
}

export function assistantOperation(name: string): AssistantOperation {
  return named(ASSISTANT_OPERATIONS, name);
}

export function personOperation(name: string): Operation {
  return named<Operation>(PERSON_OPERATIONS, name);
}

export interface Tool {
  name: string;
  title: string;
  description: string;
  inputSchema: { type: 'object'; properties?: Record<string, object>; required?: string[] };
  annotations: { readOnlyHint: boolean; destructiveHint?: false; openWorldHint: false };
}

// Limits are enforced all the same. Clients drop or ignore them, and every character costs the model.
const UNPUBLISHED = new Set(
  '$schema additionalProperties propertyNames pattern format default minLength maxLength minItems maxItems minimum maximum'.split(
    ' ',
  ),
);

export function listTools(): Tool[] {
  return Object.entries(ASSISTANT_OPERATIONS).flatMap(([name, { tool, input, access }]) => {
    if (!tool) return [];
    const schema = JSON.stringify(jsonSchemaOf(input), (key, value) =>
      UNPUBLISHED.has(key) ? undefined : value,
    );
    const readOnly = access === 'read' || access === 'search';
    return {
      name,
      ...tool,
      inputSchema: JSON.parse(schema),
      annotations: {
        readOnlyHint: readOnly,
        ...(!readOnly && { destructiveHint: false }),
        openWorldHint: false,
      },
    };
  });
}
