import { createStore, type StoreApi } from 'zustand';
import type { NoteDetail } from '../../../../main/features/vault/index.ts';
import { describeError } from '../../../data/errors.ts';
import { type Choice, type Clash, merge } from './merge.ts';

const PAUSE_MS = 800;
const LONGEST_WAIT_MS = 10_000;
const RETRY_MS = 5000;

export type Saved = Pick<NoteDetail, 'text' | 'version' | 'trashed'>;

export interface DraftState {
  /** What the person sees. */
  text: string;
  /** The saved note that `text` grew from. */
  base: Saved;
  /** The text of a save whose outcome is not known. */
  sent?: string;
  /** Saving waits until the person chooses. */
  conflict?: { theirs: Saved; clashes: Clash[] };
  failure?: string;
}

export interface NoteFile {
  /** On a stale version it saves nothing, and gives the note as it is. */
  write(version: number, text: string): Promise<{ saved: boolean; note: Saved }>;
}

export function isUnsaved({ text, base, sent }: DraftState): boolean {
  return text !== base.text || sent !== undefined;
}

/** A note that is being edited: saves it, one save at a time, and takes in changes made elsewhere. */
export class Draft {
  readonly store: StoreApi<DraftState>;
  readonly #file: NoteFile;
  #timer: ReturnType<typeof setTimeout> | undefined;
  #waitingSince: number | undefined;
  #saving: Promise<void> | undefined;
  #isFlushing = false;
  #arrivedMeanwhile: Saved | undefined;

  constructor(file: NoteFile, state: DraftState) {
    this.#file = file;
    this.store = createStore(() => state);
  }

  get state(): DraftState {
    return this.store.getState();
  }

  type(text: string): void {
    this.store.setState({ text });
    this.#waitingSince ??= Date.now();
    this.#saveIn(Math.min(PAUSE_MS, this.#waitingSince + LONGEST_WAIT_MS - Date.now()));
  }

  /** Tells it how the note stands now. */
  receive(note: Saved): void {
    if (this.#saving) this.#arrivedMeanwhile = note;
    else if (note.version >= this.state.base.version) {
      this.#takeIn(note);
      if (isUnsaved(this.state)) this.#saveIn(PAUSE_MS);
    }
  }

  choose(choice: Choice): void {
    const { base, text, conflict } = this.state;
    if (!conflict) return;
    const { theirs } = conflict;
    this.store.setState({
      base: theirs,
      text: merge(base.text, text, theirs.text, choice).text,
      conflict: undefined,
    });
    void this.flush();
  }

  /** Settles when all is saved, or when saving cannot go on. It never rejects. */
  flush(): Promise<void> {
    this.#isFlushing = true;
    return this.#save();
  }

  /** Gives up what is unsaved, once it is safe somewhere else. */
  discard(): void {
    const base = this.state.conflict?.theirs ?? this.state.base;
    this.store.setState({ base, text: base.text }, true);
  }

  #save(): Promise<void> {
    clearTimeout(this.#timer);
    this.#waitingSince = undefined;
    this.#saving ??= this.#saveAll().then(() => {
      const arrived = this.#arrivedMeanwhile;
      [this.#saving, this.#arrivedMeanwhile] = [undefined, undefined];
      this.#isFlushing = false;
      if (arrived) this.receive(arrived);
    });
    return this.#saving;
  }

  #saveIn(delay: number): void {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => void this.#save(), delay);
  }

  #takeIn({ text: saved, version, trashed }: Saved): void {
    const theirs = { text: saved, version, trashed };
    const { base, text, sent, conflict } = this.state;
    if (version < (conflict?.theirs.version ?? 0)) return;
    // A save can land without its answer arriving.
    const from = saved === sent ? saved : base.text;
    const merged =
      from === saved || from === text
        ? { text: from === saved ? text : saved, clashes: [] }
        : merge(from, text, saved, 'mine');
    if (merged.clashes.length > 0)
      this.store.setState({ text, base, conflict: { theirs, clashes: merged.clashes } }, true);
    else this.store.setState({ text: merged.text, base: theirs }, true);
  }

  async #saveAll(): Promise<void> {
    // What was typed since may have settled it.
    if (this.state.conflict) this.#takeIn(this.state.conflict.theirs);
    while (isUnsaved(this.state) && !this.state.conflict && !this.state.base.trashed) {
      const { text, base, sent: unanswered } = this.state;
      this.store.setState({ sent: text });
      try {
        const { saved, note } = await this.#file.write(base.version, text);
        this.store.setState(saved ? { base: { ...base, text } } : { sent: unanswered });
        this.#takeIn(note);
        // Every save is a version, so what was typed meanwhile waits for the next pause.
        if (saved && !this.#isFlushing && isUnsaved(this.state)) return this.#saveIn(PAUSE_MS);
      } catch (error) {
        this.store.setState({ failure: describeError(error) });
        this.#saveIn(RETRY_MS);
        return;
      }
    }
  }
}
