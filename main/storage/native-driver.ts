import Sqlite from 'better-sqlite3';
import type { SqliteDriver } from './driver.ts';

/** For the app and the command line. Kept out of `index.ts` so that the bundle never imports it. */
export const nativeDriver: SqliteDriver = (file) => new Sqlite(file);
