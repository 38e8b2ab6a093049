import type { NoteSummary } from '../vault/index.ts';

/** Suggestions only. Nothing here changes a note. */
export interface Upkeep {
  /** `score` is from 0 to 1. */
  duplicates: { notes: [NoteSummary, NoteSummary]; score: number; reasons: string[] }[];
  conflicts: {
    note: NoteSummary;
    says: string;
    against: { kind: 'note' | 'record'; id: string; title: string; says: string };
    reason: string;
  }[];
  clusters: { tag: string; notes: NoteSummary[] }[];
  brokenLinks: {
    note: NoteSummary;
    target: string;
    problem: 'unresolved' | 'ambiguous' | 'no_such_heading';
  }[];
  orphans: NoteSummary[];
}
