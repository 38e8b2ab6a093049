import type { Pacer, Shelf } from '../../storage/index.ts';
import { chunksOf, isStored } from './contents.ts';
import { childPath, type FolderNode } from './nodes.ts';
import type { Trees } from './trees.ts';

/** The objects that some checkpoints need, gathered one checkpoint at a time. */
export class Reach {
  readonly objects = new Map<string, Shelf>();
  storedBytes = 0;
  /** False once a damaged listing has hidden what else is needed. */
  isKnown = true;
  readonly #trees: Trees;
  readonly #pacer: Pacer;
  // Apart from `objects`, since a person's file could have the very bytes of a listing.
  readonly #opened = new Set<string>();

  constructor(trees: Trees, pacer: Pacer) {
    this.#trees = trees;
    this.#pacer = pacer;
  }

  async add(folder: FolderNode): Promise<void> {
    if (this.#opened.has(folder.hash)) return;
    this.#opened.add(folder.hash);
    // A copy of the node, so that the listing is let go of afterwards.
    const listing = this.#trees.open({ ...folder });
    this.isKnown &&= listing !== undefined;
    for (const hash of listing?.objects ?? []) this.#note(hash, 'listing');
    for (const node of listing?.nodes.values() ?? []) {
      if (node.type === 'folder') await this.add(node);
      if (node.type !== 'file') continue;
      const chunks = chunksOf(this.#trees.packs, node);
      this.isKnown &&= chunks !== undefined;
      for (const hash of chunks ?? []) this.#note(hash, 'content');
      this.#note(node.hash, 'listing');
    }
    if (this.#pacer.due) await this.#pacer.pause();
  }

  #note(hash: string, shelf: Shelf): void {
    if (this.objects.has(hash)) return;
    this.objects.set(hash, shelf);
    this.storedBytes += this.#trees.packs.storedBytes(hash);
  }
}

/** Finds the files that checkpoints can no longer give back, as far as is known without reading every byte. */
export class Soundness {
  readonly #trees: Trees;
  readonly #sound = new Set<string>();
  #losses = 0;

  constructor(trees: Trees) {
    this.#trees = trees;
  }

  /** The paths in a tree whose copies are lost. `''` is the whole of it. */
  async damagedPaths(folder: FolderNode, pacer: Pacer, path = ''): Promise<string[]> {
    const { packs } = this.#trees;
    if (this.#losses !== packs.losses) this.#sound.clear();
    this.#losses = packs.losses;
    if (this.#sound.has(folder.hash)) return [];
    const listing = this.#trees.open({ ...folder });
    if (!listing) return [path];
    let damaged: string[] = [];
    for (const node of listing.nodes.values()) {
      const place = childPath(path, node.name);
      if (node.type === 'folder') damaged = damaged.concat(await this.damagedPaths(node, pacer, place));
      else if (node.type === 'file' && !isStored(packs, node)) damaged.push(place);
    }
    if (damaged.length === 0) this.#sound.add(folder.hash);
    if (pacer.due) await pacer.pause();
    return damaged;
  }
}
