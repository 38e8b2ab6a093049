export { flaggedGuidance, inbox, inboxDetail, proposals, similarLessons } from './inbox.ts';
export { editAndAccept, review, undoReviews, writeAsPerson } from './verdicts.ts';
export type * from './views.ts';
