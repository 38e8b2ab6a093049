import { Registry } from '../../features/projects/index.ts';
import type { SqliteDriver } from '../../storage/index.ts';
import { ProjectServer } from '../project-server.ts';
import type { AssistantCall } from './dispatcher.ts';

/** Project servers inside this process, on the same stores that the app uses. */
export class LocalProjects {
  readonly registry: Registry;
  readonly #driver: SqliteDriver;
  readonly #servers = new Map<string, ProjectServer>();

  constructor(home: string, driver: SqliteDriver) {
    this.registry = new Registry({ home, driver });
    this.#driver = driver;
  }

  server(projectId: string): ProjectServer {
    const server =
      this.#servers.get(projectId) ??
      new ProjectServer({ registry: this.registry, projectId, driver: this.#driver });
    this.#servers.set(projectId, server);
    return server;
  }

  async run(projectId: string, { name, args, origin, requestId }: AssistantCall): Promise<string> {
    const { text } = await this.server(projectId).callAsAssistant(name, args, { origin, requestId });
    return text;
  }

  async close(): Promise<void> {
    await Promise.all([...this.#servers.values()].map((server) => server.close()));
    this.registry.close();
  }
}
