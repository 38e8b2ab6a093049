import { type ComponentType, createContext, use } from 'react';
import type { LinkTarget, NoteDetail } from '../../../../main/features/vault/index.ts';
import type { Address } from './address.ts';
import { type Lines, type Outline, readOutline } from './outline.ts';

export interface FollowedLink extends Address {
  resolved: LinkTarget;
}

/** What the parts of a note need to know of it. An embedded note has its own. */
export interface Reading {
  note: NoteDetail;
  outline: Outline;
  /** The places that are being shown, outermost first, each as `id#subpath`. */
  trail: string[];
  /** Draws a note, and so the notes that it embeds. */
  Body: ComponentType<{ range?: Lines }>;
  open: (link: FollowedLink) => void;
  openTag: (tag: string) => void;
  /** Absent where the note cannot be changed. */
  toggleTask?: (line: number) => void;
}

export const ReadingContext = createContext<Reading | undefined>(undefined);

export function useReading(): Reading {
  return use(ReadingContext) as Reading;
}

const outlines = new WeakMap<NoteDetail, Outline>();

/** Read once, however many parts of the note are embedded. */
export function outlineOf(note: NoteDetail): Outline {
  const outline = outlines.get(note) ?? readOutline(note.text, note.bodyStart);
  outlines.set(note, outline);
  return outline;
}

const targets = new WeakMap<NoteDetail, Map<string, LinkTarget>>();

export function resolveIn(note: NoteDetail, target: string): LinkTarget {
  if (target === '') return { kind: 'note', id: note.id, path: note.path, title: note.title, rivals: [] };
  if (!targets.has(note)) targets.set(note, new Map(note.links.map((link) => [link.target, link.resolved])));
  return targets.get(note)?.get(target) ?? { kind: 'unresolved' };
}
