import { randomBytes } from 'node:crypto';
import fs from 'node:fs';
import path from 'node:path';
import { promisify } from 'node:util';
import zlib from 'node:zlib';
import { flushFolder, makePrivateFolder } from '../files.ts';
import { type BlockIndex, encodeIndex, PACK_SUFFIX, UNFINISHED_SUFFIX } from './format.ts';
import { release } from './release.ts';

const BLOCK_BYTES = 256 * 1024;
/** Clean-up rewrites a pack at a time, so this is about all the free space that it needs. */
const PACK_BYTES = 64 * 1024 * 1024;
const BLOCKS_IN_FLIGHT = 4;

const compress = promisify(zlib.zstdCompress);

/** Listings are kept apart from contents, so that reading a whole tree touches few blocks. */
export type Shelf = 'content' | 'listing';

interface OpenBlock {
  /** Used again for each of a shelf's blocks. */
  buffer: Buffer;
  objects: BlockIndex['objects'];
  bytes: number;
}

interface OpenPack {
  descriptor: number;
  blocks: BlockIndex[];
  bytes: number;
}

/** Adds objects to new packs. No one sees them until `publish`, and `discard` leaves no trace. */
export class PackWriter {
  readonly #folder: string;
  readonly #beforeWrite: (totalBytes: number) => void;
  readonly #added = new Set<string>();
  readonly #open = new Map<Shelf, OpenBlock>();
  readonly #inFlight: { objects: BlockIndex['objects']; stored: Promise<Buffer> }[] = [];
  readonly #unpublished: string[] = [];
  #pack: OpenPack | undefined;
  #bytes = 0;

  /** `beforeWrite` may throw to refuse more bytes. */
  constructor(folder: string, beforeWrite: (totalBytes: number) => void = () => {}) {
    this.#folder = folder;
    this.#beforeWrite = beforeWrite;
  }

  has(hash: string): boolean {
    return this.#added.has(hash);
  }

  /** The caller may reuse `content` once this has resolved. */
  async add(hash: string, content: Uint8Array, shelf: Shelf): Promise<void> {
    this.#added.add(hash);
    const block = this.#open.get(shelf) ?? { buffer: Buffer.allocUnsafe(BLOCK_BYTES), objects: [], bytes: 0 };
    this.#open.set(shelf, block);
    block.objects.push([hash, content.length]);
    if (block.bytes + content.length < BLOCK_BYTES) {
      block.buffer.set(content, block.bytes);
      block.bytes += content.length;
      return;
    }
    this.#seal(block, content);
    await this.#drain(BLOCKS_IN_FLIGHT);
  }

  /** Everything added is on disk, under its final name, when this resolves. */
  async publish(): Promise<void> {
    for (const block of this.#open.values()) if (block.objects.length > 0) this.#seal(block);
    await this.#drain(0);
    await this.#finishPack();
    if (this.#unpublished.length === 0) return;
    for (const name of this.#unpublished) fs.renameSync(name + UNFINISHED_SUFFIX, name + PACK_SUFFIX);
    this.#unpublished.length = 0;
    flushFolder(this.#folder);
  }

  discard(): void {
    if (this.#pack) fs.closeSync(this.#pack.descriptor);
    this.#pack = undefined;
    for (const name of this.#unpublished.splice(0)) fs.rmSync(name + UNFINISHED_SUFFIX, { force: true });
  }

  /** Compression runs on the thread pool while the caller reads on. */
  #seal(block: OpenBlock, last: Uint8Array = new Uint8Array()): void {
    const plain = Buffer.concat([block.buffer.subarray(0, block.bytes), last]);
    const objects = block.objects.splice(0);
    block.bytes = 0;
    const stored = compress(plain, {
      params: { [zlib.constants.ZSTD_c_compressionLevel]: 1 },
      pledgedSrcSize: plain.length,
      chunkSize: plain.length + 4096,
    }).finally(() => release(plain));
    // A failure is met in `#drain`, unless the writer is discarded first.
    stored.catch(() => {});
    this.#inFlight.push({ objects, stored });
  }

  async #drain(keep: number): Promise<void> {
    for (const { objects, stored: pending } of this.#inFlight.splice(0, this.#inFlight.length - keep)) {
      const stored = await pending;
      this.#bytes += stored.length;
      this.#beforeWrite(this.#bytes);
      const pack = this.#pack ?? this.#startPack();
      fs.writeFileSync(pack.descriptor, stored);
      pack.blocks.push({ storedBytes: stored.length, crc: zlib.crc32(stored), objects });
      pack.bytes += stored.length;
      release(stored);
      if (pack.bytes >= PACK_BYTES) await this.#finishPack();
    }
  }

  #startPack(): OpenPack {
    makePrivateFolder(this.#folder);
    const name = path.join(this.#folder, randomBytes(12).toString('hex'));
    this.#unpublished.push(name);
    this.#pack = { descriptor: fs.openSync(name + UNFINISHED_SUFFIX, 'wx', 0o600), blocks: [], bytes: 0 };
    return this.#pack;
  }

  async #finishPack(): Promise<void> {
    if (!this.#pack) return;
    const { descriptor, blocks } = this.#pack;
    fs.writeFileSync(descriptor, encodeIndex(blocks));
    await promisify(fs.fsync)(descriptor);
    this.#pack = undefined;
    fs.closeSync(descriptor);
  }
}
