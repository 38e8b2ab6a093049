import fs from 'node:fs';
import path from 'node:path';
import { onTestFinished } from 'vitest';
import { nodeDriver } from '../../../storage/index.ts';
import { nativeDriver } from '../../../storage/native-driver.ts';
import { temporaryFolder, writeFiles } from '../../../storage/testing/fixtures.ts';
import { openGateway } from '../../gateway/index.ts';
import { Connection, Dispatcher, LocalProjects } from '../index.ts';

/** A Cairn home with project folders beside it, and ways to start connections and the app's gateway on it. */
export function computer() {
  const root = temporaryFolder();
  const home = path.join(root, 'data');
  const log = () => {};
  const at = (name: string) => path.join(root, 'files', name);
  return {
    home,
    at,
    folder(name: string) {
      fs.mkdirSync(at(name), { recursive: true });
      writeFiles(at(name), { 'brief.md': `The brief of ${name}` });
      return at(name);
    },
    connect(folders: string[], driver = nodeDriver) {
      const connection = new Connection({ home, folders, driver, log });
      onTestFinished(() => connection.close());
      return Object.assign(connection, {
        ask: (name: string, args = {}) => connection.call('claude-ai', name, args),
      });
    },
    /** `around` wraps each call that reaches a project, to make the app fail at a chosen moment. */
    async startApp(around = (run: () => Promise<string>) => run()) {
      const projects = new LocalProjects(home, nativeDriver);
      const { registry } = projects;
      const calls = [];
      const run = (projectId, call) => {
        calls.push(call);
        return around(() => projects.run(projectId, call));
      };
      const gateway = await openGateway(home, new Dispatcher({ registry, run, log }));
      onTestFinished(() => {
        gateway.close();
        return projects.close();
      });
      return { registry, calls, quit: gateway.close };
    },
  };
}
