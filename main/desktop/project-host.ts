import type { Registry } from '../features/projects/index.ts';
import type { Log } from '../server/connection/index.ts';
import { ProjectServer } from '../server/project-server.ts';
import type { SqliteDriver } from '../storage/index.ts';
import { FolderWatcher } from './folder-watcher.ts';
import type { FromProject, ProjectCall } from './project-messages.ts';
import { toResult } from './result.ts';

const POLL_MS = 150;
const QUIET_MS = 5_000;
/** A folder that is never quiet, because a program keeps writing there, is still followed this often. */
const LONGEST_WAIT_MS = 60_000;

interface Options {
  registry: Registry;
  projectId: string;
  driver: SqliteDriver;
  send: (message: FromProject) => void;
  log: Log;
}

/** One project's server inside the app, with the watching that keeps the window up to date. */
export class ProjectHost {
  readonly #options: Options;
  readonly #server: ProjectServer;
  readonly #watcher: FolderWatcher;
  readonly #timer: NodeJS.Timeout;
  #revision: string;
  #busy = false;
  #filesChanged = false;
  #unfollowed: { since: number; latest: number } | undefined;
  #following: Promise<void> | undefined;
  #failing = false;

  constructor(options: Options) {
    const { registry, projectId, driver, log } = options;
    this.#options = options;
    this.#server = new ProjectServer({ registry, projectId, driver });
    this.#revision = this.#server.revision();
    this.#watcher = new FolderWatcher({ cairnHome: registry.home, log, onChange: () => this.#noteChange() });
    this.#watcher.aimAt(registry.get(projectId).folder);
    this.#timer = setInterval(() => this.#poll(), POLL_MS);
  }

  async call(call: ProjectCall): Promise<unknown> {
    if (call.as === 'person') return this.#server.callAsPerson(call.name, call.args);
    const { name, args, origin, requestId } = call;
    return (await this.#server.callAsAssistant(name, args, { origin, requestId })).text;
  }

  async close(): Promise<void> {
    clearInterval(this.#timer);
    await this.#watcher.close();
    await this.#server.close();
  }

  #noteChange(): void {
    this.#filesChanged = true;
    this.#unfollowed = { since: this.#unfollowed?.since ?? Date.now(), latest: Date.now() };
  }

  #poll(): void {
    try {
      this.#report();
      this.#followWhenQuiet();
      this.#failing = false;
    } catch (error) {
      if (!this.#failing) this.#options.log('Could not look for changes', error);
      this.#failing = true;
    }
  }

  #report(): void {
    const { registry, projectId, send } = this.#options;
    const moved = this.#watcher.aimAt(registry.get(projectId).folder);
    if (moved) send({ type: 'moved' });

    const revision = this.#server.revision();
    if (moved || this.#filesChanged || revision !== this.#revision) send({ type: 'changed' });
    this.#revision = revision;
    this.#filesChanged = false;

    if (this.#server.busy !== this.#busy) {
      this.#busy = this.#server.busy;
      send({ type: 'busy', busy: this.#busy });
    }
  }

  #followWhenQuiet(): void {
    if (!this.#unfollowed || this.#following) return;
    const { since, latest } = this.#unfollowed;
    if (Date.now() < Math.min(latest + QUIET_MS, since + LONGEST_WAIT_MS)) return;
    this.#unfollowed = undefined;
    this.#following = toResult(() => this.#server.followFiles(), this.#options.log).then(() => {
      this.#following = undefined;
    });
  }
}
