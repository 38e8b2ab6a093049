import fs from 'node:fs';
import path from 'node:path';
import zlib from 'node:zlib';
import { systemCode } from '../errors.ts';
import { makePrivateFolder, sha256 } from '../files.ts';
import type { Pacer } from '../pacer.ts';
import {
  type BlockIndex,
  decodeIndex,
  PACK_SUFFIX,
  readIndex,
  readRange,
  UNFINISHED_SUFFIX,
} from './format.ts';
import { release } from './release.ts';

const CACHED_BLOCKS = 8;
/** A block that is one object of this size is a piece of a large file, which is read once in passing. */
const UNCACHED_BYTES = 256 * 1024;
const DAMAGE_SUFFIX = '.damaged';

export interface Pack {
  name: string;
  size: number;
  modified: number;
  /** Undefined when its index is damaged. */
  blocks?: Block[];
  /** What the index takes for each object. */
  indexBytesEach: number;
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
  return `${pack.name}.${start}${DAMAGE_SUFFIX}`;
}

/** One bad sector must not stop every checkpoint. Any other failure to read proves nothing, and is thrown. */
function unlessLost(read: () => Buffer | undefined): Buffer | undefined {
  try {
    return read();
  } catch (error) {
    if (systemCode(error) === 'ENOENT' || systemCode(error) === 'EIO') return undefined;
    throw error;
  }
}

/** Many objects to a file, for checkpoints. Packs never change, so any process may read at any time. */
export class PackStore {
  readonly folder: string;
  readonly #packs = new Map<string, Pack>();
  readonly #locations = new Map<string, Location>();
  readonly #cache = new Map<Block, Buffer>();
  #damaged = new Set<string>();
  /** Damage whose marker could not be written. */
  readonly #unrecorded = new Set<string>();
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
      else added.push(this.#load({ name, size: stats.size, modified: stats.mtimeMs, indexBytesEach: 0 }));
    }
    const damageBefore = this.#damaged;
    this.#damaged = new Set(names.filter((name) => name.endsWith(DAMAGE_SUFFIX))).union(this.#unrecorded);
    for (const name of known.keys()) this.#packs.delete(name);
    for (const pack of added) this.#packs.set(pack.name, pack);
    if (known.size > 0 || this.#damaged.symmetricDifference(damageBefore).size > 0) this.#relocateAll();
    else for (const pack of added) this.#locate(pack);
  }

  has(hash: string): boolean {
    return this.#locations.has(hash);
  }

  /** About how much of the disk an object takes. */
  storedBytes(hash: string): number {
    const location = this.#locations.get(hash);
    if (!location) return 0;
    const { pack, storedBytes, plainBytes } = location.block;
    return (location.length * storedBytes) / (plainBytes || 1) + pack.indexBytesEach;
  }

  /** Whether this block holds the copy of the object that reads use. */
  isReadFrom(hash: string, block: Block): boolean {
    return this.#locations.get(hash)?.block === block;
  }

  /** The object, checked against its hash. Undefined when no sound copy is here. */
  read(hash: string): Buffer | undefined {
    for (let location = this.#locations.get(hash); location; location = this.#locations.get(hash)) {
      const { block, offset, length } = location;
      const content = this.#open(block)?.subarray(offset, offset + length);
      if (content && sha256(content) === hash) return content;
      // Another process may have rewritten the pack.
      this.refresh();
      if (this.#packs.get(block.pack.name) === block.pack) this.#markDamaged(block);
    }
    return undefined;
  }

  /** Like `read`, for streaming: the bytes are good only during `use`. False when no sound copy is here. */
  lend(hash: string, use?: (content: Buffer) => void): boolean {
    const content = this.read(hash);
    if (!content) return false;
    use?.(content);
    if (!this.#cache.values().some(({ buffer }) => buffer === content.buffer)) release(content);
    return true;
  }

  /** An index that has decayed since it was loaded would be missed now, and lose its pack at the next start. */
  recheckIndexes(): void {
    for (const pack of this.#packs.values()) {
      // No file has this size, so the pack is loaded again.
      if (Boolean(pack.blocks) !== Boolean(this.#indexOf(pack))) pack.size = -1;
    }
    this.refresh();
  }

  /** Reads every stored byte. A block that was marked as damaged gets another chance, as a backup may have mended it. */
  async verify(pacer: Pacer): Promise<void> {
    this.refresh();
    this.recheckIndexes();
    for (const block of this.packs.flatMap((pack) => pack.blocks ?? [])) {
      if (this.#damaged.has(damageMarker(block)) && this.#open(block)) {
        fs.rmSync(path.join(this.folder, damageMarker(block)), { force: true });
        this.#unrecorded.delete(damageMarker(block));
        this.refresh();
      }
      for (const [hash] of block.objects) this.read(hash);
      if (pacer.due) await pacer.pause();
    }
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
    const index = this.#indexOf(pack);
    if (!index) return pack;
    let [start, objects] = [0, 0];
    pack.blocks = decodeIndex(index).map((block) => {
      const plainBytes = block.objects.reduce((sum, [, length]) => sum + length, 0);
      start += block.storedBytes;
      objects += block.objects.length;
      return { ...block, pack, start: start - block.storedBytes, plainBytes };
    });
    pack.indexBytesEach = (pack.size - start) / objects;
    return pack;
  }

  #indexOf({ name, size }: Pack): Buffer | undefined {
    return unlessLost(() => readIndex(path.join(this.folder, name), size));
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
    const stored = unlessLost(() =>
      readRange(path.join(this.folder, block.pack.name), block.start, block.storedBytes),
    );
    if (!stored || zlib.crc32(stored) !== block.crc) return undefined;
    const plain = zlib.zstdDecompressSync(stored, { chunkSize: block.plainBytes + 64 });
    release(stored);
    if (block.objects.length === 1 && plain.length >= UNCACHED_BYTES) return plain;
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
      this.#unrecorded.add(damageMarker(block));
    }
  }
}
