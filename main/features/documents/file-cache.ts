import { fileIdentity } from '../../storage/index.ts';
import type { ProjectFolder } from '../privacy/index.ts';
import type { PassageCheck } from './quotes.ts';
import { type FileReading, readFile } from './read-file.ts';

/** A file this fresh could change again with no change to its times, on a disk with a coarse clock. */
const SETTLED_AFTER_MS = 2500;
const MAX_PASSAGE_CHECKS = 5000;
/** Looking for moved files may take one part in this many of the time. */
const SEARCH_SHARE = 20;

export type FileProbe = Exclude<FileReading, { state: 'read' }> | { state: 'read'; hash: string };

/** What outlives one call, so that rechecking unchanged files costs a `stat` each. */
export class FileCache {
  readonly #seen = new Map<string, { stamp?: string; hash: string; identity: string }>();
  readonly #passageChecks = new Map<string, PassageCheck>();
  #fruitless = { paths: new Set<string>(), until: 0 };

  probe(folder: ProjectFolder, path: string): FileProbe {
    const stats = folder.stats(path);
    const stamp = stats && `${fileIdentity(stats)}:${stats.size}:${stats.mtimeNs}:${stats.ctimeNs}`;
    const seen = this.#seen.get(path);
    if (stamp && seen?.stamp === stamp && folder.resolve(path) === path)
      return { state: 'read', hash: seen.hash };

    const settled = stats !== undefined && Date.now() - Number(stats.ctimeMs) > SETTLED_AFTER_MS;
    const reading = readFile(folder, path);
    if (reading.state !== 'read') return reading;
    this.#seen.set(path, {
      stamp: settled ? stamp : undefined,
      hash: reading.hash,
      identity: reading.identity,
    });
    return { state: 'read', hash: reading.hash };
  }

  /** The file that last stood at a path, which may be newer than any captured version. */
  lastIdentity(path: string): string | undefined {
    return this.#seen.get(path)?.identity;
  }

  passageCheck(key: string, check: () => PassageCheck): PassageCheck {
    if (this.#passageChecks.size >= MAX_PASSAGE_CHECKS) this.#passageChecks.clear();
    const result = this.#passageChecks.get(key) ?? check();
    this.#passageChecks.set(key, result);
    return result;
  }

  /** Whether a search has only just failed to find the file that was at this path. */
  searchedInVain(path: string): boolean {
    return performance.now() < this.#fruitless.until && this.#fruitless.paths.has(path);
  }

  noteSearch(stillMissing: string[], startedAt: number): void {
    const now = performance.now();
    this.#fruitless = { paths: new Set(stillMissing), until: now + (now - startedAt) * SEARCH_SHARE };
  }
}
