import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { giveUp, isOnPath, npm, outputOf, run, TOOLS } from './commands.js';

const MAJOR = 24;
const FOLDER = join(TOOLS, 'node');
const INSTALLED = (
  process.platform === 'win32'
    ? ['node.exe', 'node_modules/node/bin/node.exe']
    : ['bin/node', 'node_modules/node/bin/node']
).map((path) => join(FOLDER, path));

/** @type {Partial<Record<NodeJS.Platform, string>>} */
const BY_HAND = { darwin: 'brew install node', win32: 'winget install OpenJS.NodeJS.LTS' };

/**
 * @param {string} version such as `v24.1.0`
 * @returns {boolean}
 */
function isRecent(version) {
  return Number.parseInt(version.slice(1), 10) >= MAJOR;
}

/** @returns {string | undefined} */
function findInstalled() {
  return INSTALLED.find((node) => isRecent(outputOf(node, ['--version'])));
}

/** @returns {string} the path of a Node that can run Cairn, installed in `.tools` if this one is too old */
export function ensureNode() {
  if (isRecent(process.version)) return process.execPath;
  return findInstalled() ?? install();
}

/** @returns {string} */
function install() {
  console.log(`Cairn needs Node ${MAJOR} and this is ${process.version}. Installing it in .tools/node.`);
  rmSync(FOLDER, { recursive: true, force: true });
  if (isOnPath('micromamba')) {
    run('micromamba', ['create', '-y', '-q', '-p', FOLDER, '-c', 'conda-forge', `nodejs=${MAJOR}`]);
  } else {
    npm(`install --prefix .tools/node node@${MAJOR}`);
  }
  return (
    findInstalled() ??
    giveUp(`Node ${MAJOR} could not be installed.`, BY_HAND[process.platform] ?? `nvm install ${MAJOR}`)
  );
}
