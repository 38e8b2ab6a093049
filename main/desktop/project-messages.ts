// What passes between the main process and a project's process.
import type { AssistantCall } from '../server/connection/index.ts';
import type { Result } from './bridge.ts';

export type ProjectCall =
  ({ as: 'assistant' } & AssistantCall) | { as: 'person'; name: string; args: unknown };

export type ToProject = { type: 'call'; id: number; call: ProjectCall } | { type: 'stop' };

export type FromProject =
  | { type: 'answer'; id: number; result: Result<unknown> }
  /** Its memory or its files changed. */
  | { type: 'changed' }
  /** Its folder was moved, lost or found again. */
  | { type: 'moved' }
  | { type: 'busy'; busy: boolean };
