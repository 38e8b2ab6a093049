import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, rmSync, statfsSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { Launch } from './bundle.ts';
import type { Sandbox } from './sandbox.ts';

const PRIVATE_MOUNTS = ['--user', '--map-root-user', '--mount'];
const MOUNT = 'mount -t tmpfs -o size=16m,mode=700 tmpfs "$0"';

/** A real, small file system in place of Cairn's data folder, seen only by the processes put on it. */
export class SmallDisk {
  readonly #holder: number;
  readonly #folder: string;

  static isPossible(): boolean {
    return spawnSync('unshare', [...PRIVATE_MOUNTS, 'sh', '-c', MOUNT, tmpdir()]).status === 0;
  }

  static async mount(sandbox: Sandbox): Promise<SmallDisk> {
    mkdirSync(sandbox.cairnHome);
    // The mount lasts as long as this process, which waits for its input to close.
    const holder = spawn('unshare', [
      ...PRIVATE_MOUNTS,
      'sh',
      '-c',
      `${MOUNT} && echo && exec cat`,
      sandbox.cairnHome,
    ]);
    sandbox.onDispose(() => holder.stdin.end());
    await once(holder.stdout, 'data');
    return new SmallDisk(Number(holder.pid), sandbox.cairnHome);
  }

  private constructor(holder: number, folder: string) {
    this.#holder = holder;
    this.#folder = join('/proc', String(holder), 'root', folder);
  }

  /** The same program, with its data on this disk. */
  holding({ command, args, env }: Launch): Launch {
    const enter = [`--target=${this.#holder}`, '--user', '--mount', '--preserve-credentials'];
    return { command: 'nsenter', args: [...enter, command, ...args], env };
  }

  fill(): void {
    const { bavail, bsize } = statfsSync(this.#folder);
    writeFileSync(join(this.#folder, 'filler'), Buffer.alloc(bavail * bsize), { flag: 'a' });
  }

  free(): void {
    rmSync(join(this.#folder, 'filler'));
  }
}
