import { createHash } from 'node:crypto';
import fs from 'node:fs';
import path from 'node:path';

export interface DiskItem {
  type: 'file' | 'link' | 'folder';
  /** The type, permissions and bytes, or a link's target. */
  holds: string;
  modified: number;
  /** Differs after any write at all, even of the same bytes. */
  stamp: string;
}

/** Everything in a folder, read without any of Cairn's code. */
export function readDisk(root: string, parent = '', found = new Map<string, DiskItem>()) {
  for (const name of fs.readdirSync(path.join(root, parent))) {
    const place = path.posix.join(parent, name);
    const file = path.join(root, place);
    const stats = fs.lstatSync(file);
    const type = stats.isSymbolicLink() ? 'link' : stats.isDirectory() ? 'folder' : 'file';
    const digest = stats.isFile() ? createHash('md5').update(fs.readFileSync(file)).digest('hex') : '';
    const holds =
      type === 'link' ? `link ${fs.readlinkSync(file)}` : `${type} ${stats.mode.toString(8)} ${digest}`;
    const stamp = type === 'folder' ? `${stats.ino}` : `${stats.ino} ${stats.ctimeMs}`;
    found.set(place, { type, holds, modified: stats.mtimeMs, stamp });
    if (type === 'folder') readDisk(root, place, found);
  }
  return found;
}

export function holdings(disk: Map<string, DiskItem>) {
  return new Map(Array.from(disk, ([place, item]) => [place, item.holds]));
}

/** Bytes that do not compress, the same for the same seed. */
export function noise(length: number, seed: string | number = 0) {
  return createHash('shake128', { outputLength: length }).update(String(seed)).digest();
}

/** Changes one bit as decay would: the file's size and time stay as they were. */
export function flipBit(file: string, position: number) {
  const { atime, mtimeMs } = fs.statSync(file);
  const bytes = fs.readFileSync(file);
  bytes[position] ^= 1 << (position % 8);
  fs.writeFileSync(file, bytes);
  fs.utimesSync(file, atime, mtimeMs / 1000);
}

export function systemError(code: string) {
  return Object.assign(new Error(code), { code });
}
