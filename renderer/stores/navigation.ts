import { create } from 'zustand';
import type { Screen } from '../../main/desktop/bridge.ts';

export type ScreenId = Screen;
export type RecordsTab = 'decisions' | 'lessons' | 'other';

export interface RecordsPlace {
  tab: RecordsTab;
  id?: string;
  query?: string;
  status?: string;
  subject?: string;
  kind?: string;
  flaggedOnly?: boolean;
}

/** Where to look in a document: at a quotation, in the version that it was taken from, or at a line. */
export interface Passage {
  quote?: string;
  line?: number;
  versionId?: string;
}

export interface DocumentsPlace {
  /** A path in the project folder, or `/text/` and the id of a handed-over text. */
  key?: string;
  passage?: Passage;
  query?: string;
  expanded: string[];
}

/** The screen in view and what each screen has open. Back returns to an earlier one. */
export interface Place {
  screen: ScreenId;
  inbox: { tab: 'waiting' | 'later'; id?: string };
  records: RecordsPlace;
  requirements: { id?: string; version?: number };
  documents: DocumentsPlace;
  /** `id` is a checkpoint's or a restore's. */
  checkpoints: { id?: string; tab?: 'changes' | 'files' | 'left-out' };
}

const START: Place = {
  screen: 'overview',
  inbox: { tab: 'waiting' },
  records: { tab: 'decisions' },
  requirements: {},
  documents: { expanded: [] },
  checkpoints: {},
};

export const useNavigation = create<{ place: Place; trail: Place[] }>(() => ({ place: START, trail: [] }));

export function usePlace<Part extends keyof Place>(part: Part): Place[Part] {
  return useNavigation((state) => state.place[part]);
}

export function showScreen(screen: ScreenId): void {
  useNavigation.setState(({ place }) => ({ place: { ...place, screen }, trail: [] }));
}

/** Follows a link, leaving a way back. */
export function follow(change: Partial<Place>): void {
  useNavigation.setState(({ place, trail }) => ({
    place: { ...place, ...change },
    trail: [...trail, place],
  }));
}

/** Changes a selection or filter within a screen. */
export function adjust<Part extends Exclude<keyof Place, 'screen'>>(
  part: Part,
  change: Partial<Place[Part]>,
): void {
  useNavigation.setState(({ place }) => ({ place: { ...place, [part]: { ...place[part], ...change } } }));
}

export function goBack(): void {
  useNavigation.setState(({ place, trail }) => ({ place: trail.at(-1) ?? place, trail: trail.slice(0, -1) }));
}

export function resetNavigation(): void {
  useNavigation.setState({ place: START, trail: [] });
}
