import type { Origin } from '../ledger/index.ts';

/** How the newest captured version compares with the file today. */
export type SourceState = 'current' | 'changed' | 'missing' | 'unreadable' | 'review_due';

export interface DocumentSummary {
  id: string;
  title: string;
  /** Relative to the project, with `/`. Absent for a text that an assistant handed over. */
  path?: string;
  state: SourceState;
  /** Why it is unreadable. */
  problem?: string;
  version: number;
  capturedAt: string;
  size: number;
  withheld: boolean;
}

export interface DocumentVersionSummary {
  id: string;
  version: number;
  capturedAt: string;
  origin: Origin;
  size: number;
}

export interface FolderEntry {
  name: string;
  path: string;
  type: 'file' | 'folder';
  /** By its own rule, by a folder above it, or because it is another Cairn project. */
  withheld?: 'itself' | 'parent' | 'project';
  /** Reading the folder would take this file in. */
  readable: boolean;
  /** Present once the file has been captured. A missing file stays listed at its last place. */
  document?: DocumentSummary;
}

export interface CaptureReceipt {
  /** Captured for the first time, or as a new version. */
  captured: { id: string; path: string; version: number }[];
  unchanged: { id: string; path: string; version: number }[];
  failed: { path: string; problem: string }[];
  /** Files of kinds that a folder capture passes over, counted by extension. */
  passedOver: Record<string, number>;
}
