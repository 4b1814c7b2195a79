/** What a caller can do about a failure depends on this, not on the driver's own code. */
export type SqliteFault = 'busy' | 'read-only' | 'full' | 'inaccessible' | 'damaged' | 'no-driver' | 'other';

/** By SQLite's primary result code. */
const FAULTS: Record<number, SqliteFault> = {
  3: 'inaccessible', // SQLITE_PERM
  5: 'busy', // SQLITE_BUSY
  6: 'busy', // SQLITE_LOCKED
  8: 'read-only', // SQLITE_READONLY
  10: 'inaccessible', // SQLITE_IOERR
  11: 'damaged', // SQLITE_CORRUPT
  13: 'full', // SQLITE_FULL
  14: 'inaccessible', // SQLITE_CANTOPEN
  26: 'damaged', // SQLITE_NOTADB
};

export class SqliteError extends Error {
  override readonly name = 'SqliteError';

  constructor(
    readonly fault: SqliteFault,
    message: string,
    options?: ErrorOptions,
  ) {
    super(message, options);
  }
}

/** Runs a driver call and gives its failure the same shape on both drivers. */
export function translated<T>(call: () => T): T {
  try {
    return call();
  } catch (cause) {
    if (cause instanceof SqliteError || !(cause instanceof Error)) throw cause;
    // `node:sqlite` and libsql each have their own name for the extended code, whose low byte is the primary one.
    const { errcode, rawCode } = cause as { errcode?: number; rawCode?: number };
    const primaryCode = (errcode ?? rawCode ?? 0) & 0xff;
    throw new SqliteError(FAULTS[primaryCode] ?? 'other', cause.message, { cause });
  }
}
