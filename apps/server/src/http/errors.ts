import { shorten } from '@confer/host';
import { ConferError, type ErrorCode } from '@confer/protocol';

/** A message may quote what was sent, which can be megabytes. */
const MAX_MESSAGE_LENGTH = 4000;

const STATUSES: Record<ErrorCode, number> = {
  validation_error: 400,
  unauthorized: 401,
  forbidden: 403,
  wrong_role: 403,
  not_found: 404,
  ambiguous: 409,
  conflict: 409,
  wrong_state: 409,
  wrong_round: 409,
  limit: 413,
  unreadable: 422,
  invalid_config: 500,
  version_mismatch: 500,
  internal_error: 500,
  ask_failed: 502,
  upstream_error: 502,
  unavailable: 503,
  timeout: 504,
};

export function failure(
  error: ConferError,
  status = STATUSES[error.code],
  headers: Record<string, string> = {},
): Response {
  const challenge = status === 401 ? { 'www-authenticate': 'Bearer' } : undefined;
  const retry = status === 503 ? { 'retry-after': '1' } : undefined;
  const body = { error: { ...error.toJSON(), message: shorten(error.message, MAX_MESSAGE_LENGTH) } };
  return Response.json(body, { status, headers: { ...challenge, ...retry, ...headers } });
}

/** Worth the operator's attention. A timeout is the doing of the caller, whose pattern its message may quote. */
export function isServerFault({ code }: ConferError): boolean {
  return STATUSES[code] >= 500 && code !== 'timeout';
}

export function tooMany(message: string): Response {
  return failure(new ConferError('limit', message, { hint: 'wait a moment, and try again' }), 429, {
    'retry-after': '1',
  });
}
