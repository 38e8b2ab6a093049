export { fitsSubject, hasStatus } from './filters.ts';
export { queryTerms } from './query.ts';
export { matchingIds, matchingRecords, search } from './search.ts';
export { matches, searchProjection } from './search-index.ts';
export type * from './views.ts';
