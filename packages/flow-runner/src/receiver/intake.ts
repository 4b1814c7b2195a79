// Anyone can call the receiver, so all calls together get a fixed amount of memory. A small body reserves what it
// takes once parsed. A large one could take most of a small heap, so those wait as bytes and are parsed one at a time.
import { setTimeout } from 'node:timers/promises';
import {
  decodeText,
  type JsonShape,
  type MemoryBudget,
  measureJson,
  Reservation,
  readBody,
  SMALL_REQUEST_BYTES,
} from '@confer/host';
import { type FlowContext, perStore } from '../context.js';
import { limits } from '../limits.js';

export interface Body {
  bytes: Buffer;
  text: string;
  shape: JsonShape;
}

const intakeOf = perStore((): { budget: MemoryBudget; lastLarge: Promise<unknown> } => ({
  budget: { limit: limits.receivingBytes, used: 0 },
  lastLarge: Promise.resolve(),
}));

/** Gives undefined, without a call of `use`, for a body that is past the limit. Throws while the receiver is full. */
export async function withBody<T>(
  context: FlowContext,
  request: Request,
  limit: number,
  use: (body: Body) => Promise<T>,
): Promise<T | undefined> {
  const intake = intakeOf(context);
  const reservation = new Reservation([intake.budget]);
  try {
    const bytes = await readBody(request, limit, reservation);
    if (!bytes) return undefined;
    if (bytes.length <= SMALL_REQUEST_BYTES) {
      const body = measured(bytes);
      reservation.add(body.shape.memoryBytes);
      return await use(body);
    }
    const result = intake.lastLarge.then(() => use(measured(bytes)));
    // The timer lets other requests in between two large ones.
    intake.lastLarge = Promise.allSettled([result]).then(() => setTimeout(1));
    return await result;
  } finally {
    reservation.release();
  }
}

function measured(bytes: Buffer): Body {
  const text = decodeText(bytes);
  return { bytes, text, shape: measureJson(text) };
}
