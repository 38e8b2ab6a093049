import fs from 'node:fs';
import path from 'node:path';
import zlib from 'node:zlib';
import { systemCode } from '../errors.ts';
import { makePrivateFolder, sha256 } from '../files.ts';
import { type BlockIndex, PACK_SUFFIX, readIndex, readRange, UNFINISHED_SUFFIX } from './format.ts';

const CACHED_BLOCKS = 8;

export interface Pack {
  name: string;
  size: number;
  modified: number;
  /** Undefined when its index is damaged. */
  blocks?: Block[];
}

export interface Block extends BlockIndex {
  pack: Pack;
  start: number;
  plainBytes: number;
}

interface Location {
  block: Block;
  offset: number;
  length: number;
}

/** An empty file of this name tells every process that a block is damaged, so its objects get stored again. */
function damageMarker({ pack, start }: Block): string {
  return `${pack.name}.${start}.damaged`;
}

/** Many objects to a file, for checkpoints. Packs never change, so any process may read at any time. */
export class PackStore {
  readonly folder: string;
  readonly #packs = new Map<string, Pack>();
  readonly #locations = new Map<string, Location>();
  readonly #cache = new Map<Block, Buffer>();
  readonly #damaged = new Set<string>();
  #losses = 0;

  constructor(folder: string) {
    this.folder = folder;
  }

  get packs(): Pack[] {
    return [...this.#packs.values()];
  }

  get bytes(): number {
    return this.packs.reduce((sum, pack) => sum + pack.size, 0);
  }

  /** Grows whenever an object that was here may no longer be. */
  get losses(): number {
    return this.#losses;
  }

  /** Catches up with the folder, and forgets cached blocks so that the next reads come from disk. */
  refresh(): void {
    makePrivateFolder(this.folder);
    this.#cache.clear();
    const names = fs.readdirSync(this.folder);
    const known = new Map(this.#packs);
    const added: Pack[] = [];
    for (const name of names.filter((each) => each.endsWith(PACK_SUFFIX))) {
      const stats = fs.statSync(path.join(this.folder, name), { throwIfNoEntry: false });
      if (!stats) continue;
      if (known.get(name)?.size === stats.size && known.get(name)?.modified === stats.mtimeMs)
        known.delete(name);
      else added.push(this.#load({ name, size: stats.size, modified: stats.mtimeMs }));
    }
    const newDamage = names.filter((name) => name.endsWith('.damaged') && !this.#damaged.has(name));
    for (const name of newDamage) this.#damaged.add(name);
    for (const name of known.keys()) this.#packs.delete(name);
    for (const pack of added) this.#packs.set(pack.name, pack);
    if (known.size > 0 || newDamage.length > 0) this.#relocateAll();
    else for (const pack of added) this.#locate(pack);
  }

  has(hash: string): boolean {
    return this.#locations.has(hash);
  }

  /** About how much of the disk an object takes. */
  storedBytes(hash: string): number {
    const location = this.#locations.get(hash);
    return location ? (location.length * location.block.storedBytes) / (location.block.plainBytes || 1) : 0;
  }

  /** Whether this block holds the copy of the object that reads use. */
  isReadFrom(hash: string, block: Block): boolean {
    return this.#locations.get(hash)?.block === block;
  }

  /** The object, checked against its hash. Undefined when no sound copy is here. */
  read(hash: string): Buffer | undefined {
    for (let location = this.#locations.get(hash); location; location = this.#locations.get(hash)) {
      const { block, offset, length } = location;
      try {
        const content = this.#open(block)?.subarray(offset, offset + length);
        if (content && sha256(content) === hash) return content;
        this.#markDamaged(block);
      } catch (error) {
        if (systemCode(error) !== 'ENOENT') throw error;
        // Another process has rewritten the pack.
        this.refresh();
        if (this.#packs.has(block.pack.name)) throw error;
      }
    }
    return undefined;
  }

  /** Removes what a writer that died left behind. Call it only while holding the writers' lock. */
  removeUnfinished(): void {
    for (const name of fs.readdirSync(this.folder).filter((each) => each.endsWith(UNFINISHED_SUFFIX))) {
      fs.rmSync(path.join(this.folder, name), { force: true });
    }
  }

  remove(pack: Pack): void {
    const markers = [...this.#damaged].filter((marker) => marker.startsWith(pack.name));
    for (const name of [pack.name, ...markers]) fs.rmSync(path.join(this.folder, name), { force: true });
  }

  #load(pack: Pack): Pack {
    let start = 0;
    try {
      pack.blocks = readIndex(path.join(this.folder, pack.name), pack.size)?.map((index) => {
        const plainBytes = index.objects.reduce((sum, [, length]) => sum + length, 0);
        start += index.storedBytes;
        return { ...index, pack, start: start - index.storedBytes, plainBytes };
      });
    } catch (error) {
      if (systemCode(error) !== 'ENOENT') throw error;
    }
    return pack;
  }

  #locate(pack: Pack): void {
    for (const block of pack.blocks ?? []) {
      if (this.#damaged.has(damageMarker(block))) continue;
      let offset = 0;
      for (const [hash, length] of block.objects) {
        this.#locations.set(hash, { block, offset, length });
        offset += length;
      }
    }
  }

  #relocateAll(): void {
    this.#losses++;
    this.#locations.clear();
    for (const pack of this.#packs.values()) this.#locate(pack);
  }

  #open(block: Block): Buffer | undefined {
    const cached = this.#cache.get(block);
    if (cached) return cached;
    const stored = readRange(path.join(this.folder, block.pack.name), block.start, block.storedBytes);
    if (zlib.crc32(stored) !== block.crc) return undefined;
    const plain = zlib.zstdDecompressSync(stored, { chunkSize: block.plainBytes + 64 });
    for (const oldest of this.#cache.keys().take(this.#cache.size >= CACHED_BLOCKS ? 1 : 0))
      this.#cache.delete(oldest);
    this.#cache.set(block, plain);
    return plain;
  }

  #markDamaged(block: Block): void {
    this.#damaged.add(damageMarker(block));
    this.#relocateAll();
    try {
      fs.writeFileSync(path.join(this.folder, damageMarker(block)), '', { mode: 0o600 });
    } catch {
      // On a full disk, each process finds the damage for itself.
    }
  }
}
