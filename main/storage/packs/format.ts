// A pack is zstd blocks, then a zstd JSON index of them, then a trailer: the index's length, its CRC-32 and
// a magic number. Small objects share a block, which compresses better and faster than each alone.
import fs from 'node:fs';
import zlib from 'node:zlib';

export const PACK_SUFFIX = '.pack';
export const UNFINISHED_SUFFIX = '.unfinished';

const MAGIC = 'CAIRNPK1';
const TRAILER_BYTES = 8 + MAGIC.length;

export interface BlockIndex {
  storedBytes: number;
  crc: number;
  /** The hash and length of each object, in order. */
  objects: [string, number][];
}

export function encodeIndex(blocks: readonly BlockIndex[]): Buffer {
  const index = zlib.zstdCompressSync(JSON.stringify(blocks));
  const trailer = Buffer.alloc(TRAILER_BYTES);
  trailer.writeUInt32LE(index.length, 0);
  trailer.writeUInt32LE(zlib.crc32(index), 4);
  trailer.write(MAGIC, 8, 'latin1');
  return Buffer.concat([index, trailer]);
}

/** Shorter than asked when the file is. */
export function readRange(file: string, start: number, length: number): Buffer {
  const descriptor = fs.openSync(file, 'r');
  try {
    const bytes = Buffer.allocUnsafe(length);
    return bytes.subarray(0, fs.readSync(descriptor, bytes, 0, length, start));
  } finally {
    fs.closeSync(descriptor);
  }
}

/** The index, still compressed. Undefined when it is damaged. A failure to read is thrown. */
export function readIndex(file: string, size: number): Buffer | undefined {
  if (size < TRAILER_BYTES) return undefined;
  const trailer = readRange(file, size - TRAILER_BYTES, TRAILER_BYTES);
  if (trailer.toString('latin1', 8) !== MAGIC) return undefined;
  const start = size - TRAILER_BYTES - trailer.readUInt32LE(0);
  if (start < 0) return undefined;
  const index = readRange(file, start, trailer.readUInt32LE(0));
  return index.length > 0 && zlib.crc32(index) === trailer.readUInt32LE(4) ? index : undefined;
}

export function decodeIndex(index: Buffer): BlockIndex[] {
  return JSON.parse(zlib.zstdDecompressSync(index).toString());
}
