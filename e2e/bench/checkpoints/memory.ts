import assert from 'node:assert/strict';
import { randomFillSync } from 'node:crypto';
import { appendFileSync, closeSync, openSync, readSync, truncateSync } from 'node:fs';
import { join } from 'node:path';
import { crc32 } from 'node:zlib';
import type { Sandbox } from '../../support/sandbox.ts';
import { type Figure, megabytes, milliseconds } from '../support/figures.ts';
import { timed } from '../support/measure.ts';
import { startCairn } from './contenders.ts';
import { copyPackages } from './tree.ts';

const FILE_BYTES = 2 * 1024 ** 3;
const LIMIT_BYTES = 300e6;
const piece = Buffer.alloc(4 * 1024 ** 2);

function checksum(file: string): number {
  const descriptor = openSync(file, 'r');
  let sum = 0;
  for (let count = readSync(descriptor, piece); count > 0; count = readSync(descriptor, piece)) {
    sum = crc32(piece.subarray(0, count), sum);
  }
  closeSync(descriptor);
  return sum;
}

/** One server takes the checkpoint and then restores, so the second peak includes the first. */
export async function peakMemory(sandbox: Sandbox): Promise<Figure[]> {
  const folder = sandbox.folder('Project');
  const { server, save, saveAndGoBack } = await startCairn(sandbox, folder);
  const files = copyPackages(folder);
  const film = join(folder, 'film.mov');
  for (let written = 0; written < FILE_BYTES; written += piece.length)
    appendFileSync(film, randomFillSync(piece));
  const original = checksum(film);
  console.log(
    `${files.length.toLocaleString('en')} files, and one of ${megabytes(FILE_BYTES)} that does not compress`,
  );

  const figure = async (name: string, work: () => unknown): Promise<Figure> => {
    const took = await timed(work);
    const peak = await server.peakMemory();
    return {
      name,
      values: { Time: milliseconds(took), 'Peak memory': megabytes(peak) },
      target: { text: `under ${megabytes(LIMIT_BYTES)}`, met: peak < LIMIT_BYTES },
    };
  };
  const checkpoint = await figure('Checkpoint', save);
  truncateSync(film, FILE_BYTES / 2);
  const restore = await figure('Restore of that file', saveAndGoBack);
  assert.equal(checksum(film), original, 'The file did not come back');
  return [checkpoint, restore];
}
