export type ErrorCode =
  | 'invalid'
  | 'not_found'
  | 'conflict'
  | 'forbidden'
  | 'unavailable'
  | 'newer_format'
  | 'disk_full'
  | 'damaged'
  | 'cancelled'
  | 'internal';

/** A failure whose message is fit to show to a person or an assistant as it stands. */
export class CairnError extends Error {
  readonly code: ErrorCode;

  constructor(code: ErrorCode, message: string, options?: ErrorOptions) {
    super(message, options);
    this.name = 'CairnError';
    this.code = code;
  }
}

const SQLITE_NAMES: Record<number, string> = {
  5: 'SQLITE_BUSY',
  8: 'SQLITE_READONLY',
  10: 'SQLITE_IOERR',
  11: 'SQLITE_CORRUPT',
  13: 'SQLITE_FULL',
  14: 'SQLITE_CANTOPEN',
  26: 'SQLITE_NOTADB',
};

/** The errno or primary SQLite result name, spelled alike for both drivers. */
export function systemCode(error: unknown): string | undefined {
  const { code, errcode } = (error ?? {}) as { code?: unknown; errcode?: unknown };
  if (typeof errcode === 'number') return SQLITE_NAMES[errcode & 0xff];
  if (typeof code !== 'string') return undefined;
  return code.startsWith('SQLITE_') ? code.split('_', 2).join('_') : code;
}

/** Words any failure as one sentence. System messages are dropped because they hold paths. */
export function explain(error: unknown): CairnError {
  if (error instanceof CairnError) return error;
  const failure = (code: ErrorCode, message: string): CairnError =>
    new CairnError(code, message, { cause: error });
  switch (systemCode(error)) {
    case 'ENOSPC':
    case 'EDQUOT':
    case 'SQLITE_FULL':
      return failure('disk_full', 'The disk is full, so this was not saved; free some space and try again.');
    case 'EIO':
    case 'EFBIG':
    case 'SQLITE_IOERR':
      return failure(
        'unavailable',
        'The disk is full or failing, so this was not saved; check its free space and try again.',
      );
    case 'SQLITE_BUSY':
      return failure('unavailable', "Another program is holding Cairn's memory; try again in a moment.");
    case 'SQLITE_CORRUPT':
    case 'SQLITE_NOTADB':
      return failure('damaged', "One of Cairn's data files is damaged; restore it from a backup.");
    case 'EACCES':
    case 'EPERM':
    case 'EROFS':
    case 'SQLITE_READONLY':
    case 'SQLITE_CANTOPEN':
      return failure(
        'unavailable',
        'Cairn could not open a file that it needs; check the permissions and free space of its data folder.',
      );
    default:
      return failure('internal', 'Cairn hit an unexpected error; try again, and see its log if it repeats.');
  }
}
