export { browseFolder } from './browse.ts';
export { captureFile, captureText, reachablePath, TEXT_SOURCE_FIELDS } from './capture.ts';
export { type CaptureRun, captureFiles, capturePath } from './capture-folder.ts';
export type { Source, Version, VersionPayload } from './catalogue.ts';
export { FileCache } from './file-cache.ts';
export { Library } from './library.ts';
export { type Passage, QuotableText } from './quotes.ts';
export type * from './views.ts';
