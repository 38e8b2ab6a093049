export { fitsSubject, hasStatus, matchingRecords, search } from './search.ts';
export { SearchIndex } from './search-index.ts';
export type * from './views.ts';
