import { ConferError } from '@confer/protocol';
import { decodeText, isTooDeep, jsonOr, MAX_NESTING } from '@confer/protocol/internal';

const MIB = 1024 * 1024;
export function bodyLimitOf(operation: string): number {
  return (operation === 'receivePush' ? 32 : 4) * MIB;
}

/** No body is an empty object. Its size has been checked by then. */
export async function jsonOf(request: Request): Promise<unknown> {
  const text = decodeText(new Uint8Array(await request.arrayBuffer()));
  const value = text.trim() === '' ? {} : jsonOr(text, undefined);
  if (value === undefined) throw new ConferError('validation_error', 'the body is not JSON');
  if (isTooDeep(value)) throw new ConferError('limit', `a body may be nested at most ${MAX_NESTING} levels deep`);
  return value;
}
