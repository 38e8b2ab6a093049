import { create } from 'zustand';
import { describeError } from '../data/errors.ts';

export interface Toast {
  id: number;
  message: string;
  failed: boolean;
  undo?: () => void;
}

/** A failure has a place of its own, so that the next success cannot push it away unread. */
export const useToasts = create<{ notice?: Toast; failure?: Toast }>(() => ({}));

let lastId = 0;

export function showToast(message: string, undo?: () => void): void {
  useToasts.setState({ notice: { id: ++lastId, message, failed: false, undo } });
}

export function showFailure(error: unknown): void {
  useToasts.setState({ failure: { id: ++lastId, message: describeError(error), failed: true } });
}

export function dismissToast(id: number): void {
  useToasts.setState(({ notice, failure }) => ({
    notice: notice?.id === id ? undefined : notice,
    failure: failure?.id === id ? undefined : failure,
  }));
}
