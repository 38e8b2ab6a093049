export { mask } from './mask.ts';
export { type FolderItem, isAbsent, ProjectFolder, selfAndParents } from './project-folder.ts';
export { VERSION_CONTROL, type WithheldBy, Withholding } from './withholding.ts';
