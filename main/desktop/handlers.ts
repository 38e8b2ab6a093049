import { app, dialog, shell } from 'electron';
import type { Project, Registry } from '../features/projects/index.ts';
import { CLAUDE_DESKTOP } from '../server/connection/index.ts';
import { appFiles } from './app-files.ts';
import { openBundle, revealBundle } from './bundle.ts';
import type { Handlers } from './ipc.ts';
import type { MainWindow } from './main-window.ts';
import { locateFile, openSample, summarise } from './project-actions.ts';
import type { Supervisor } from './supervisor.ts';

export function windowHandlers(registry: Registry, supervisor: Supervisor, window: MainWindow): Handlers {
  let sampleOpening: Promise<Project> | undefined;
  return {
    'project:call': ({ projectId, name, args }) =>
      supervisor.callAsPerson(registry.get(projectId).id, name, args),

    'project:reveal': ({ projectId, path }) => {
      shell.showItemInFolder(locateFile(registry.get(projectId), path));
      return null;
    },

    'projects:list': () => registry.list().map((project) => summarise(registry, project)),

    'projects:add': async () => {
      const { canceled, filePaths } = await dialog.showOpenDialog(window.show(), {
        title: "Choose your project's folder",
        buttonLabel: 'Add Project',
        defaultPath: app.getPath('documents'),
        properties: ['openDirectory', 'createDirectory'],
      });
      const [folder] = filePaths;
      return canceled || folder === undefined ? null : summarise(registry, registry.add(folder));
    },

    'projects:open-sample': async () => {
      // A double click must not open a half-made sample, or make two.
      sampleOpening ??= openSample(registry, app.getPath('documents'), appFiles.sample).finally(() => {
        sampleOpening = undefined;
      });
      return summarise(registry, await sampleOpening);
    },

    'connection:state': () => {
      const contacts = registry.contacts.latest();
      return { connected: contacts.some(({ client }) => client === CLAUDE_DESKTOP), contacts };
    },
    'connection:open-bundle': openBundle,
    'connection:reveal-bundle': revealBundle,
  };
}
