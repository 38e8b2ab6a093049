import { app, dialog, shell } from 'electron';
import type { Project, Registry } from '../features/projects/index.ts';
import { CLAUDE_DESKTOP } from '../server/connection/index.ts';
import { CairnError } from '../storage/index.ts';
import { obsidianAddress, outsideAddress } from './addresses.ts';
import { appFiles } from './app-files.ts';
import type { PersonApi } from './bridge.ts';
import { openBundle, revealBundle } from './bundle.ts';
import type { Handlers } from './ipc.ts';
import type { MainWindow } from './main-window.ts';
import { locateFile, openSample, summarise } from './project-actions.ts';
import type { Supervisor } from './supervisor.ts';

export function windowHandlers(registry: Registry, supervisor: Supervisor, window: MainWindow): Handlers {
  let sampleOpening: Promise<Project> | undefined;

  function call<Name extends keyof PersonApi>(
    projectId: string,
    name: Name,
    args: PersonApi[Name]['input'],
  ): Promise<PersonApi[Name]['output']> {
    return supervisor.callAsPerson(registry.get(projectId).id, name, args) as Promise<
      PersonApi[Name]['output']
    >;
  }

  async function pickFolder(title: string, buttonLabel: string): Promise<string | undefined> {
    const { canceled, filePaths } = await dialog.showOpenDialog(window.show(), {
      title,
      buttonLabel,
      defaultPath: app.getPath('documents'),
      properties: ['openDirectory', 'createDirectory'],
    });
    return canceled ? undefined : filePaths[0];
  }

  return {
    'project:call': ({ projectId, name, args }) => {
      if (name === 'vault_choose')
        throw new CairnError('forbidden', 'A vault is chosen in the folder picker.');
      return supervisor.callAsPerson(registry.get(projectId).id, name, args);
    },

    'project:reveal': ({ projectId, path }) => {
      shell.showItemInFolder(locateFile(registry.get(projectId), path));
      return null;
    },

    'projects:list': () => registry.list().map((project) => summarise(registry, project)),

    'projects:add': async () => {
      const folder = await pickFolder("Choose your project's folder", 'Add Project');
      return folder === undefined ? null : summarise(registry, registry.add(folder));
    },

    'projects:open-sample': async () => {
      // A double click must not open a half-made sample, or make two.
      sampleOpening ??= openSample(registry, app.getPath('documents'), appFiles.sample).finally(() => {
        sampleOpening = undefined;
      });
      return summarise(registry, await sampleOpening);
    },

    'vault:choose': async ({ projectId, choice: { where, existing } }) => {
      if (where === 'own') return call(projectId, 'vault_choose', { existing });
      const folder = await pickFolder("Choose the vault's folder", 'Use This Folder');
      return folder === undefined ? null : call(projectId, 'vault_choose', { folder, existing });
    },

    'vault:reveal': async ({ projectId, item }) => {
      shell.showItemInFolder(await call(projectId, 'vault_locate', item));
      return null;
    },

    'vault:open-in-obsidian': async ({ projectId, noteId }) => {
      const address = obsidianAddress(await call(projectId, 'vault_locate', { id: noteId }));
      await shell.openExternal(address).catch(() => {
        throw new CairnError('not_found', 'Obsidian did not open; check that it is installed.');
      });
      return null;
    },

    'link:open': async ({ url }) => {
      await shell.openExternal(outsideAddress(url));
      return null;
    },

    'connection:state': () => {
      const contacts = registry.contacts.latest();
      return { connected: contacts.some(({ client }) => client === CLAUDE_DESKTOP), contacts };
    },
    'connection:open-bundle': openBundle,
    'connection:reveal-bundle': revealBundle,
  };
}
