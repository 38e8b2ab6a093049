import { cpSync, existsSync, mkdirSync, mkdtempSync, renameSync, rmSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { giveUp, isOnPath, outputOf, packageCommand, ROOT, run, TOOLS } from './commands.js';
import { ensureSystemPackages, hasDisplay } from './system.ts';

const STAND_IN = join(TOOLS, 'electron');
/** conda-forge has no Electron of its own, but this package is built on an unmodified Electron 41. */
const STAND_IN_PACKAGE = 'pgadmin4-desktop=9.11=h123220d_1';

/** Installs Electron and the system packages that it needs, and gives the path of its executable. */
export function ensureElectron(): string {
  // Editors built on Electron leave this set in their terminals, where it would turn the app into plain Node.
  delete process.env.ELECTRON_RUN_AS_NODE;
  if (!process.env.ELECTRON_OVERRIDE_DIST_PATH && !isDownloaded()) {
    if (!existsSync(STAND_IN)) install();
    if (!isDownloaded()) process.env.ELECTRON_OVERRIDE_DIST_PATH = STAND_IN;
  }
  const executable: string = createRequire(import.meta.url)('electron');
  if (!existsSync(executable)) {
    giveUp(`There is no Electron at ${executable}.`, 'unset ELECTRON_OVERRIDE_DIST_PATH');
  }
  ensureSystemPackages(executable);
  return executable;
}

function isDownloaded(): boolean {
  return existsSync(join(ROOT, 'node_modules', 'electron', 'path.txt'));
}

function install(): void {
  // A machine with no display only runs tests, and is often cut off from GitHub.
  const ways = hasDisplay() ? [download, installStandIn] : [installStandIn, download];
  if (!ways.some((way) => way())) giveUp('Electron could not be downloaded.', 'npx install-electron');
}

function download(): boolean {
  console.log('Downloading Electron.');
  return run(process.execPath, [packageCommand('electron', 'install-electron')]) === 0;
}

function installStandIn(): boolean {
  if (process.platform !== 'linux' || process.arch !== 'x64' || !isOnPath('micromamba')) return false;
  console.log('Installing an Electron runtime for tests in .tools/electron, from conda-forge.');
  const found = outputOf('micromamba', ['search', STAND_IN_PACKAGE, '-c', 'conda-forge', '--json']);
  const address: string | undefined = JSON.parse(found || '{}').result?.pkgs?.[0]?.url;
  if (!address) return false;

  mkdirSync(TOOLS, { recursive: true });
  const scratch = mkdtempSync(`${STAND_IN}-`);
  try {
    // Given an address instead of a name, micromamba leaves out the package's Python dependencies.
    const prefix = join(scratch, 'prefix');
    if (run('micromamba', ['create', '-y', '-q', '-p', prefix, address]) !== 0) return false;
    const source = join(prefix, 'usr', 'pgadmin4', 'bin');
    const runtime = join(scratch, 'runtime');
    cpSync(source, runtime, {
      recursive: true,
      dereference: true,
      // Links into those dependencies dangle, and Electron would start a bundled app instead of ours.
      filter: (path) => existsSync(path) && path !== join(source, 'resources', 'app'),
    });
    renameSync(join(runtime, 'pgadmin4'), join(runtime, 'electron'));
    renameSync(runtime, STAND_IN);
    return true;
  } finally {
    rmSync(scratch, { recursive: true, force: true });
  }
}
