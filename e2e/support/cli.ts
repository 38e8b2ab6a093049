import { spawnSync } from 'node:child_process';
import { join } from 'node:path';
import { ROOT, type Sandbox } from './sandbox.ts';

export const CLI = join(ROOT, 'dist', 'cli.js');

export interface Outcome {
  status: number | null;
  stdout: string;
  stderr: string;
}

/** Runs the built `cairn` command to its end. */
export function cairn(sandbox: Sandbox, args: string[], cwd = sandbox.root): Outcome {
  const { status, stdout, stderr } = spawnSync(process.execPath, [CLI, ...args], {
    cwd,
    env: sandbox.env,
    encoding: 'utf8',
    timeout: 100_000,
    maxBuffer: Number.POSITIVE_INFINITY,
  });
  return { status, stdout, stderr };
}
