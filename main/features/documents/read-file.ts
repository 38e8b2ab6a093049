import fs from 'node:fs';
import path from 'node:path';
import { fileIdentity, sha256 } from '../../storage/index.ts';
import { isAbsent, type ProjectFolder } from '../privacy/index.ts';
import { decodeText } from '../text/index.ts';

const MAX_FILE_BYTES = 5 * 1024 * 1024;

/** Names the way that text is made from bytes. A version records it, so that a better one can follow. */
export const EXTRACTOR = 'utf-8/1';

const DOCUMENT_EXTENSIONS = new Set(['.md', '.markdown', '.mdx', '.txt']);

export interface FileContent {
  state: 'read';
  bytes: Buffer;
  text: string;
  hash: string;
  identity: string;
}

export type FileReading = FileContent | { state: 'missing' } | { state: 'unreadable'; problem: string };

export function extensionOf(file: string): string {
  return path.posix.extname(file).toLowerCase();
}

/** Whether reading a folder takes this file in. Any other text file can be captured by name. */
export function isDocument(file: string): boolean {
  return DOCUMENT_EXTENSIONS.has(extensionOf(file));
}

function unreadable(problem: string): FileReading {
  return { state: 'unreadable', problem };
}

function readOpenFile(descriptor: number): FileReading {
  for (let attempt = 0; attempt < 3; attempt++) {
    const stats = fs.fstatSync(descriptor, { bigint: true });
    if (!stats.isFile()) return unreadable('it is not an ordinary file');
    if (stats.size > MAX_FILE_BYTES) return unreadable('it is larger than the limit of 5 MB');
    const bytes = Buffer.alloc(Number(stats.size));
    const length = fs.readSync(descriptor, bytes, 0, bytes.length, 0);
    if (length !== bytes.length || fs.fstatSync(descriptor, { bigint: true }).mtimeNs !== stats.mtimeNs)
      continue;
    const text = decodeText(bytes);
    if (text?.includes('\0'))
      return unreadable('it holds null characters, so it is binary or UTF-16 rather than UTF-8 text');
    if (text === undefined) {
      return unreadable('it is not UTF-8 text (save a copy as plain text or Markdown in UTF-8)');
    }
    return { state: 'read', bytes, text, hash: sha256(bytes), identity: fileIdentity(stats) };
  }
  return unreadable('it kept changing while it was read, or is stored online only');
}

/** Reads the file at exactly this place. One that a link has since taken over counts as missing. */
export function readFile(folder: ProjectFolder, relative: string): FileReading {
  const absolute = folder.absolute(relative);
  let descriptor: number | undefined;
  try {
    if (fs.realpathSync.native(absolute) !== absolute) return { state: 'missing' };
    descriptor = fs.openSync(
      absolute,
      fs.constants.O_RDONLY | fs.constants.O_NOFOLLOW | fs.constants.O_NONBLOCK,
    );
    return readOpenFile(descriptor);
  } catch (error) {
    if (!isAbsent(error))
      return unreadable('it could not be opened (it may be locked, protected or online only)');
    return folder.exists() ? { state: 'missing' } : unreadable("the project's folder cannot be found");
  } finally {
    if (descriptor !== undefined) fs.closeSync(descriptor);
  }
}
