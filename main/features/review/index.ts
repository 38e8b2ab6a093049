export { flaggedGuidance, inbox, inboxDetail, proposals, similarLessons } from './inbox.ts';
export { editAndAccept, review, reviseRequirements, undoReviews } from './verdicts.ts';
export type * from './views.ts';
