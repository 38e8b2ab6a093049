import fs from 'node:fs';
import { z } from 'zod';
import type { Ledger } from '../ledger/index.ts';

const MEGABYTE = 1000 ** 2;

export const DEFAULT_EXCLUSIONS = [
  'node_modules/',
  'bower_components/',
  '.venv/',
  'venv/',
  '__pycache__/',
  '.cache/',
  '.pytest_cache/',
  '.mypy_cache/',
  '.ruff_cache/',
  '.tox/',
  '.gradle/',
  '.next/',
  '.turbo/',
  '~$*',
  '.~lock.*#',
  '.DS_Store',
  'Thumbs.db',
];

export const checkpointSettings = z.strictObject({
  /** Take one when the folder has changed and then been quiet for `quietSeconds`. */
  automatic: z.boolean(),
  quietSeconds: z.number().int().min(1).max(3600),
  /** Patterns as in `.gitignore`. They win over the folder's own, so `!name` brings a file back in. */
  exclusions: z.array(z.string().max(500)).max(500),
  useGitignore: z.boolean(),
  /** Keep every checkpoint this long, then one a day until `keepDailyDays`, then one a month. */
  keepAllDays: z.number().int().min(1).max(36_500),
  keepDailyDays: z.number().int().min(1).max(36_500),
  quotaBytes: z.number().int().min(MEGABYTE),
  /** No checkpoint may leave the disk with less free space than this. */
  floorBytes: z.number().int().min(0),
});

export type CheckpointSettings = z.output<typeof checkpointSettings>;

export function diskSpace(folder: string): { free: number; total: number } {
  const { bavail, blocks, bsize } = fs.statfsSync(folder);
  return { free: bavail * bsize, total: blocks * bsize };
}

/** The defaults, overlaid with each change that the person has made. */
export function readSettings(ledger: Ledger, storeFolder: string): CheckpointSettings {
  const defaults: CheckpointSettings = {
    automatic: true,
    quietSeconds: 30,
    exclusions: DEFAULT_EXCLUSIONS,
    useGitignore: true,
    keepAllDays: 7,
    keepDailyDays: 90,
    quotaBytes: 10_000 * MEGABYTE,
    floorBytes: Math.min(500 * MEGABYTE, Math.round(diskSpace(storeFolder).total / 20)),
  };
  return Object.assign(defaults, ...ledger.ofKinds(['checkpoint_settings']).map(({ payload }) => payload));
}

export function changeSettings(ledger: Ledger, change: Partial<CheckpointSettings>): void {
  ledger.append({ kind: 'checkpoint_settings', origin: { type: 'person' }, payload: change });
}
