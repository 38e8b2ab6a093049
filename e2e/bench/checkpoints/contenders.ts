import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { mkdtempSync } from 'node:fs';
import { join } from 'node:path';
import type { Sandbox } from '../../support/sandbox.ts';
import { Server } from '../support/server.ts';

/** One way of keeping versions of a folder, with a store that is new and empty. */
export interface Contender {
  store: string;
  save(): unknown;
  /** Saves the folder as it is, then puts back the version before that. */
  saveAndGoBack(): unknown;
  /** How many files its newest version holds. */
  fileCount(): Promise<number> | number;
  stop?(): unknown;
}

export type Start = (sandbox: Sandbox, folder: string) => Promise<Contender> | Contender;

export async function startCairn(sandbox: Sandbox, folder: string): Promise<Contender & { server: Server }> {
  const server = await Server.start(sandbox, folder);
  let checkpointId = '';
  return {
    server,
    store: server.home,
    async save() {
      checkpointId = /\[(\w{26})\] taken/.exec(await server.tool('checkpoint_create'))?.[1] ?? '';
    },
    async saveAndGoBack() {
      const request = { checkpointId };
      const { planId } = await server.asPerson('restore_plan', { request });
      const outcome = await server.asPerson('restore_run', { request, planId });
      assert(!outcome.voided && outcome.restore.state === 'done');
    },
    fileCount: async () => (await server.asPerson('checkpoints_list', {})).checkpoints[0].files,
    stop: () => server.stop(),
  };
}

function runner(sandbox: Sandbox, program: string, cwd: string, variables: Record<string, string>) {
  const env = { PATH: process.env.PATH, ...sandbox.env, ...variables };
  return (...args: string[]): string =>
    execFileSync(program, args, { cwd, env, encoding: 'utf8', maxBuffer: Number.POSITIVE_INFINITY });
}

export function startGit(sandbox: Sandbox, folder: string): Contender {
  const store = mkdtempSync(join(sandbox.root, 'git-'));
  const git = runner(sandbox, 'git', folder, {
    GIT_DIR: store,
    GIT_WORK_TREE: folder,
    GIT_CONFIG_NOSYSTEM: '1',
  });
  git('init', '--quiet', '--template=', '--initial-branch=main');
  for (const setting of Object.entries({
    'core.fsync': 'all',
    'core.fsyncMethod': 'fsync',
    'gc.auto': '0',
    'maintenance.auto': 'false',
    'user.name': 'Benchmark',
    'user.email': 'benchmark@example.invalid',
  })) {
    git('config', ...setting);
  }
  const save = (): void => {
    git('add', '-A');
    git('commit', '--quiet', '--message', 'Checkpoint');
  };
  return {
    store,
    save,
    saveAndGoBack() {
      save();
      git('reset', '--quiet', '--hard', 'HEAD~');
    },
    fileCount: () => git('ls-tree', '-r', '-z', 'HEAD').split('\0').length - 1,
  };
}

export function startRestic(program: string, sandbox: Sandbox, folder: string): Contender {
  const store = mkdtempSync(join(sandbox.root, 'restic-'));
  const restic = runner(sandbox, program, folder, { RESTIC_REPOSITORY: store, RESTIC_PASSWORD: 'benchmark' });
  restic('init', '--quiet');
  const summaries: { snapshot_id: string; total_files_processed: number }[] = [];
  const save = (): void => {
    summaries.unshift(JSON.parse(restic('backup', '--quiet', '--json', '.')));
  };
  return {
    store,
    save,
    saveAndGoBack() {
      save();
      restic(
        'restore',
        summaries[1].snapshot_id,
        '--quiet',
        '--target',
        '.',
        '--overwrite',
        'if-changed',
        '--delete',
      );
    },
    fileCount: () => summaries[0].total_files_processed,
  };
}
