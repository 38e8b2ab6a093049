import { create } from 'zustand';
import { persist } from 'zustand/middleware';
import { resetNavigation } from './navigation.ts';
import { clearUndo } from './undo.ts';

/** The project in view, which is opened again at the next start. */
export const useProjectChoice = create(persist(() => ({ id: '' }), { name: 'project' }));

export function currentProjectId(): string {
  return useProjectChoice.getState().id;
}

export function selectProject(id: string): void {
  if (id === currentProjectId()) return;
  useProjectChoice.setState({ id });
  resetNavigation();
  clearUndo();
}
