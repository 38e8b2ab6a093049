import type { Registry } from '../features/projects/index.ts';
import type { Log } from '../server/connection/index.ts';
import type { CairnEvent } from './bridge.ts';
import { FolderWatcher } from './folder-watcher.ts';
import { toResult } from './result.ts';
import type { Supervisor } from './supervisor.ts';
import { type Chore, UpkeepSchedule } from './upkeep-schedule.ts';

const TICK_MS = 150;
const SURVEY_MS = 1000;
/** Projects that are not in use take turns, so that starting the app does not start a process for each. */
const WOKEN_AT_ONCE = 2;

interface Options {
  registry: Registry;
  servers: Pick<Supervisor, 'callAsApp' | 'isInUse'>;
  emit: (event: CairnEvent) => void;
  log: Log;
}

interface Watched {
  watcher: FolderWatcher;
  schedule: UpkeepSchedule;
  /** Files have changed and the window has not been told. */
  unreported: boolean;
  isWorking: boolean;
}

/** Watches every project's folder, and has the project's server do the work that a change calls for. */
export class Upkeep {
  readonly #options: Options;
  readonly #projects = new Map<string, Watched>();
  readonly #timers: NodeJS.Timeout[];
  #woken = 0;
  #surveyFails = false;

  constructor(options: Options) {
    this.#options = options;
    this.#timers = [setInterval(() => this.#tick(), TICK_MS), setInterval(() => this.#survey(), SURVEY_MS)];
    this.#survey();
  }

  setQuietSeconds(projectId: string, seconds: number | undefined): void {
    this.#watched(projectId).schedule.setQuietSeconds(seconds);
  }

  async close(): Promise<void> {
    for (const timer of this.#timers) clearInterval(timer);
    await Promise.all(Array.from(this.#projects.values(), ({ watcher }) => watcher.close()));
  }

  #watched(projectId: string): Watched {
    const known = this.#projects.get(projectId);
    if (known) return known;
    const { registry, log } = this.#options;
    const onChange = (): void => {
      project.unreported = true;
      project.schedule.changed(performance.now());
    };
    const project: Watched = {
      watcher: new FolderWatcher({ cairnHome: registry.home, log, onChange }),
      schedule: new UpkeepSchedule(),
      unreported: false,
      isWorking: false,
    };
    this.#projects.set(projectId, project);
    return project;
  }

  /** Notices projects that are new, and folders that were moved, lost or found again. */
  #survey(): void {
    const { registry, emit, log } = this.#options;
    try {
      for (const { id, folder } of registry.list()) {
        const project = this.#watched(id);
        if (!project.watcher.aimAt(folder)) continue;
        project.unreported = true;
        emit({ type: 'projects-changed' });
      }
      this.#surveyFails = false;
    } catch (error) {
      if (!this.#surveyFails) log('Could not look for projects', error);
      this.#surveyFails = true;
    }
  }

  #tick(): void {
    const { servers, emit } = this.#options;
    for (const [projectId, project] of this.#projects) {
      if (project.unreported) emit({ type: 'project-changed', projectId });
      project.unreported = false;

      const inUse = servers.isInUse(projectId);
      if (project.isWorking || (!inUse && this.#woken >= WOKEN_AT_ONCE)) continue;
      const chore = project.schedule.due(performance.now(), inUse);
      if (chore) void this.#do(chore, projectId, project, inUse ? 0 : 1);
    }
  }

  async #do(chore: Chore, projectId: string, project: Watched, woken: 0 | 1): Promise<void> {
    const { servers, log } = this.#options;
    project.schedule.begin(chore);
    project.isWorking = true;
    this.#woken += woken;
    const result = await toResult(() => servers.callAsApp(projectId, chore), log);
    this.#woken -= woken;
    project.isWorking = false;
    if (result.ok || chore !== 'checkpoint') return;
    const { code } = result.error;
    log(`An automatic checkpoint of project ${projectId} was not taken: ${code}`);
    project.schedule.checkpointFailed(performance.now(), { retry: code === 'unavailable' });
  }
}
