import { create } from 'zustand';
import { persist } from 'zustand/middleware';
import type { VaultView } from '../../stores/navigation.ts';
import { currentProjectId } from '../../stores/project.ts';

export type PanelTab = 'details' | 'links' | 'history' | 'graph';

interface Layout {
  view: VaultView;
  /** The open groups, by project and view. */
  expanded: Record<string, string[]>;
  tab: PanelTab;
  /** Until the person chooses, it is open where there is room. */
  panelOpen?: boolean;
  depth: number;
  /** The vault for which the person has been told what Obsidian needs. */
  knownToObsidian?: string;
}

/** How the person has arranged the screen. It is kept for the next start, and Back does not change it. */
export const useLayout = create(
  persist((): Layout => ({ view: 'folders', expanded: {}, tab: 'details', depth: 1 }), { name: 'vault' }),
);

/** The note that is open in the editor. Every other opens for reading. */
export const useEditing = create<{ id?: string }>(() => ({}));

const NONE: string[] = [];

export function useExpanded(view: VaultView): string[] {
  return useLayout(({ expanded }) => expanded[`${currentProjectId()} ${view}`] ?? NONE);
}

export function setExpanded(view: VaultView, keys: string[], open: boolean): void {
  const name = `${currentProjectId()} ${view}`;
  useLayout.setState(({ expanded }) => {
    const others = (expanded[name] ?? []).filter((key) => !keys.includes(key));
    return { expanded: { ...expanded, [name]: open ? [...others, ...keys] : others } };
  });
}
