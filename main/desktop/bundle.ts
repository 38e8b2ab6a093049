import fs from 'node:fs';
import { setTimeout } from 'node:timers/promises';
import { shell } from 'electron';
import { CairnError } from '../storage/index.ts';
import { appFiles } from './app-files.ts';
import type { BundleOpening } from './bridge.ts';

/** On Linux, Electron never says how the opening went. */
const OPENER_PATIENCE_MS = 2_000;

function existingBundle(): string {
  if (fs.existsSync(appFiles.bundle)) return appFiles.bundle;
  throw new CairnError(
    'not_found',
    'This copy of Cairn has no extension for Claude Desktop; run "npm run bundle" to make it.',
  );
}

/** Hands the bundle to the system, which gives it to Claude Desktop where that is installed. */
export async function openBundle(): Promise<BundleOpening> {
  const bundlePath = existingBundle();
  const failure = await Promise.race([shell.openPath(bundlePath), setTimeout(OPENER_PATIENCE_MS, '')]);
  if (!failure) return { opened: true, bundlePath };
  return {
    opened: false,
    bundlePath,
    problem:
      "This computer could not open Cairn's extension; install Claude Desktop, or drag the file into its Settings, under Extensions.",
  };
}

export function revealBundle(): null {
  shell.showItemInFolder(existingBundle());
  return null;
}
