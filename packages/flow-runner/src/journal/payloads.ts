// Bodies are kept apart from their session's stream, so that a status never reads them.
import { randomUUID } from 'node:crypto';
import { ConferError } from '@confer/protocol';
import type { FlowContext } from '../context.js';

export interface StoredPayload {
  sessionId: string;
  action: string;
  direction: 'inbound' | 'outbound';
  messageId: string;
  timestamp: string;
  /** Exactly as it went over the wire. */
  text: string;
  /** The refusal of a call that is in no log. */
  answer?: unknown;
}

const keyOf = (id: string): string => `flow-payload/${encodeURIComponent(id.toWellFormed())}`;

export async function storePayload(context: FlowContext, data: StoredPayload): Promise<string> {
  const id = randomUUID();
  await context.shared.journal.append(keyOf(id), 0, [{ type: 'flow.payload', key: keyOf(id), data }], context.now());
  return id;
}

/** Whatever its session. The caller sees to it that this may be read. */
export async function findPayload({ shared }: FlowContext, id: string): Promise<StoredPayload | undefined> {
  return (await shared.journal.withKey(keyOf(id)))?.data as StoredPayload | undefined;
}

export async function loadPayload(context: FlowContext, sessionId: string, id: string): Promise<StoredPayload> {
  const payload = await findPayload(context, id);
  if (payload?.sessionId === sessionId) return payload;
  throw new ConferError('not_found', `this session has no payload ${id}`);
}
