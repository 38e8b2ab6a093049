export { mask } from './mask.ts';
export { type FolderItem, isAbsent, isMachinery, ProjectFolder, selfAndParents } from './project-folder.ts';
export { VERSION_CONTROL, type WithheldBy, Withholding } from './withholding.ts';
