import { BookOpenText, Eye, EyeOff, FolderOpen } from 'lucide-react';
import type { Action } from '../../components/Actions.tsx';
import { refresh } from '../../data/cache.ts';
import { call } from '../../data/operations.ts';
import { revealFile } from '../../data/projects.ts';
import { currentProjectId } from '../../stores/project.ts';
import { showFailure } from '../../stores/toasts.ts';
import { perform } from '../../stores/undo.ts';
import type { Node } from './tree.ts';

export function readDocuments(path = ''): void {
  call('documents_capture', { path }).then(refresh, showFailure);
}

function setWithheld(path: string, name: string, withheld: boolean): void {
  const projectId = currentProjectId();
  async function set(value: boolean): Promise<void> {
    await call('withhold', { path, withheld: value }, projectId);
    await refresh();
  }
  void perform(async () => {
    await set(withheld);
    return {
      message: withheld ? `Withheld “${name}” from assistants` : `Shared “${name}” with assistants`,
      reverse: () => set(!withheld),
    };
  });
}

export function actionsFor({ path, name, type, withheld, readable, document }: Node): Action[] {
  if (path === undefined) return [];
  const actions: Action[] = [];
  if (withheld === 'itself') {
    actions.push({
      label: 'Share with assistants',
      keys: 's',
      icon: Eye,
      run: () => setWithheld(path, name, false),
    });
  } else if (!withheld) {
    actions.push({
      label: 'Withhold from assistants',
      keys: 'w',
      icon: EyeOff,
      run: () => setWithheld(path, name, true),
    });
  }
  const worthReading =
    type === 'folder' || (document ? ['changed', 'unreadable'].includes(document.state) : readable);
  if (worthReading && !withheld) {
    actions.push({ label: `Read this ${type}`, icon: BookOpenText, run: () => readDocuments(path) });
  }
  if (document?.state !== 'missing') {
    actions.push({
      label: 'Show in folder',
      icon: FolderOpen,
      iconOnly: true,
      run: () => revealFile(path),
    });
  }
  return actions;
}
