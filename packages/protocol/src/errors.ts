export const errorCodes = [
  'validation_error',
  'ambiguous',
  'not_found',
  'unreadable',
  'invalid_config',
  'version_mismatch',
  'unavailable',
  'timeout',
  'ask_failed',
  'forbidden',
  'conflict',
  'limit',
  'wrong_role',
  'wrong_state',
  'wrong_round',
  'upstream_error',
  'unauthorized',
  'internal_error',
] as const;

export type ErrorCode = (typeof errorCodes)[number];

/** A session that a reference might have meant. */
export interface Candidate {
  sessionId: string;
  /** The shortest reference that means this session alone. */
  ref: string;
  name: string;
  kind: string;
  cwd: string | null;
  updatedAt: string | null;
  machine?: string;
  owner?: string | null;
}

export interface ErrorBody {
  code: ErrorCode;
  message: string;
  /** The way out. */
  hint?: string;
  candidates?: Candidate[];
}

// Unlike `instanceof`, a registered symbol survives two installed copies of this package.
const brand = Symbol.for('confer.error');

/** Every failure that Confer expects, with the same code in the library, the CLI, HTTP and MCP. */
export class ConferError extends Error {
  override readonly name = 'ConferError';
  readonly code: ErrorCode;
  readonly hint: string | undefined;
  readonly candidates: Candidate[] | undefined;

  constructor(code: ErrorCode, message: string, extra: Omit<ErrorBody, 'code' | 'message'> & ErrorOptions = {}) {
    super(message, extra);
    this.code = code;
    this.hint = extra.hint;
    this.candidates = extra.candidates;
    Object.defineProperty(this, brand, { value: true });
  }

  static is(error: unknown): error is ConferError {
    return error instanceof Error && brand in error;
  }

  /** Keeps an expected failure as it is, and turns anything else into an `internal_error`. */
  static from(error: unknown): ConferError {
    if (ConferError.is(error)) return error;
    return new ConferError('internal_error', error instanceof Error ? error.message : String(error), { cause: error });
  }

  toJSON(): ErrorBody {
    return { code: this.code, message: this.message, hint: this.hint, candidates: this.candidates };
  }
}
