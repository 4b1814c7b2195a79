/** What a caller can do about a failure depends on this, not on the driver's own code. */
export type SqliteFault = 'busy' | 'read-only' | 'full' | 'inaccessible' | 'damaged' | 'no-driver' | 'other';

const FAULTS: [SqliteFault, RegExp][] = [
  ['busy', /is locked|is busy|SQLITE_BUSY|SQLITE_LOCKED/i],
  ['read-only', /readonly database|SQLITE_READONLY/i],
  ['full', /disk is full|SQLITE_FULL/i],
  ['inaccessible', /unable to open|disk I\/O|SQLITE_CANTOPEN|SQLITE_IOERR|SQLITE_PERM/i],
  ['damaged', /malformed|not a database|unsupported file format|SQLITE_CORRUPT|SQLITE_NOTADB/i],
];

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
    const evidence = `${'code' in cause ? cause.code : ''} ${cause.message}`;
    const fault = FAULTS.find(([, pattern]) => pattern.test(evidence))?.[0] ?? 'other';
    throw new SqliteError(fault, cause.message, { cause });
  }
}
