import os from 'node:os';
import path from 'node:path';
import { expandFolder, isUnset } from './folders.ts';

/** Where Cairn keeps everything. Not under AppData, which Windows redirects for Claude Desktop's children. */
export function cairnHome(env: NodeJS.ProcessEnv): string {
  const chosen = env.CAIRN_HOME ?? '';
  return isUnset(chosen) ? path.join(os.homedir(), '.cairn') : expandFolder(chosen);
}
