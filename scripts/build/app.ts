import { chmodSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { build, type InlineConfig, type Rolldown } from 'vite';
import { appConfigs, DIST } from './vite-configs.ts';

const SHEBANG = '#!/usr/bin/env node\n';

/** Builds `dist/`. Files are replaced in place and leftovers removed last, so a running app keeps working. */
export async function buildApp(): Promise<void> {
  const written = new Set((await Promise.all(appConfigs.map(buildOne))).flat());
  for (const file of filesUnder(DIST)) if (!written.has(file)) rmSync(file, { force: true });

  const cli = join(DIST, 'cli.js');
  const code = readFileSync(cli, 'utf8');
  if (!code.startsWith(SHEBANG)) writeFileSync(cli, SHEBANG + code);
  chmodSync(cli, 0o755);
  console.log('Built dist/.');
}

export function filesUnder(folder: string): string[] {
  return readdirSync(folder, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => join(entry.parentPath, entry.name));
}

async function buildOne(config: InlineConfig): Promise<string[]> {
  const { output } = (await build(config)) as Rolldown.RolldownOutput;
  return output.map(({ fileName }) => join(config.build?.outDir ?? DIST, fileName));
}
