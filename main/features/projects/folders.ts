import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { CairnError, isInside, systemCode } from '../../storage/index.ts';

/** Claude Desktop passes its own placeholder for a setting that was left empty. */
export function isUnset(setting: string): boolean {
  return setting.trim() === '' || setting.startsWith('${user_config.');
}

/** A folder as a person or a client's settings gave it, made absolute. Touches no file. */
export function expandFolder(given: string): string {
  if (isUnset(given)) {
    throw new CairnError(
      'invalid',
      "No project folder is set; choose one in the assistant's settings for Cairn.",
    );
  }
  return path.resolve(given.replace(/^(~|\$\{HOME\})(?=$|[\\/])/, () => os.homedir()));
}

export function missingFolder(folder: string): CairnError {
  return new CairnError(
    'not_found',
    `The folder "${folder}" cannot be found; if it was moved or renamed, choose it again and its memory will follow.`,
  );
}

/** The real path of a folder that may be a project. */
export function resolveProjectFolder(given: string, cairnHome: string): string {
  const folder = realFolder(expandFolder(given));
  const userHome = fs.existsSync(os.homedir()) ? fs.realpathSync.native(os.homedir()) : os.homedir();
  const refuse = (reason: string): CairnError => new CairnError('invalid', `"${folder}" ${reason}.`);
  if (folder === path.parse(folder).root) {
    throw refuse("is a whole drive; choose the folder that holds one project's files");
  }
  if (folder === userHome) {
    throw refuse("is your whole home folder; choose the folder inside it that holds one project's files");
  }
  if (isInside(folder, userHome)) {
    throw refuse("contains your whole home folder; choose the folder that holds one project's files");
  }
  if (isInside(cairnHome, folder)) {
    throw refuse("is part of Cairn's own data; choose the folder that holds your project's files");
  }
  return folder;
}

function realFolder(folder: string): string {
  try {
    // The native call also settles letter case, on disks that ignore it.
    const real = fs.realpathSync.native(folder);
    fs.opendirSync(real).closeSync();
    return real;
  } catch (cause) {
    const code = systemCode(cause);
    if (code === 'ENOTDIR' && fs.existsSync(folder)) {
      throw new CairnError('invalid', `"${folder}" is a file; choose the folder that holds it.`);
    }
    if (code === 'ENOENT' || code === 'ENOTDIR') throw missingFolder(folder);
    throw new CairnError(
      'unavailable',
      `The folder "${folder}" cannot be opened; check that its drive is connected and that Cairn is allowed to read it.`,
      { cause },
    );
  }
}
