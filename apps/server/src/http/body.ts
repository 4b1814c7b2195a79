import { decodeText, exceededLimit, jsonOr, measureJson, type Reservation, readBody } from '@confer/host';
import { ConferError } from '@confer/protocol';

const MIB = 1024 * 1024;
/** Real JSON has over ten bytes to a value, and real conversations far more, so they meet the limit on bytes first. */
const LIMITS = { bytes: 4 * MIB, values: 500_000 };
const PUSH_LIMITS = { bytes: 32 * MIB, values: 2_000_000 };

const limitsOf = (operation: string): typeof LIMITS => (operation === 'receivePush' ? PUSH_LIMITS : LIMITS);

export async function bodyOf(request: Request, operation: string, memory: Reservation): Promise<Uint8Array> {
  const { bytes } = limitsOf(operation);
  const body = await readBody(request, bytes, memory);
  if (body) return body;
  throw new ConferError('limit', `this body may be at most ${bytes / MIB} MiB`);
}

/** No body is an empty object. */
export function parseBody(body: Uint8Array, operation: string, memory?: Reservation): unknown {
  const text = decodeText(body);
  if (text.trim() === '') return {};
  const shape = measureJson(text);
  const exceeded = exceededLimit(shape, limitsOf(operation).values);
  if (exceeded) throw new ConferError('limit', `a body ${exceeded}`);
  memory?.add(shape.memoryBytes);
  const value = jsonOr(text, undefined);
  if (value === undefined) throw new ConferError('validation_error', 'the body is not JSON');
  return value;
}
