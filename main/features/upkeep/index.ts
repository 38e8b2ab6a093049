export { findConflicts } from './conflicts.ts';
export { findDuplicates } from './duplicates.ts';
export { checkLinks, findClusters } from './structure.ts';
export type * from './views.ts';
