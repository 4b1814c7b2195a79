import type { JsonObject } from '@confer/host';
import type { Profile } from '@confer/protocol';
import { setAt } from '../payload/paths.js';

/** As much as is known of any request. What cannot be read of it is empty. */
export interface Arrival {
  endpoint: string;
  text: string;
  action: string;
  messageId: string;
  transactionId: string;
  timestamp?: string;
  callerUri?: string;
}

/** A participant's call whose envelope is whole. */
export interface Call extends Arrival {
  urlAction: string;
  headers: Headers;
  body: Buffer;
  payload: unknown;
  callerId?: string;
}

export interface Reply {
  status: number;
  /** Absent for an acceptance. */
  error?: { code: string; message: string };
  headers?: Record<string, string>;
}

export function refusal(status: number, code: string, message: string): Reply {
  return { status, error: { code, message } };
}

export function acknowledgement({ ack }: Profile, { error }: Reply): JsonObject {
  const body = {};
  setAt(body, ack.status.split('.'), error ? ack.refused : ack.accepted);
  if (error) setAt(body, ack.code.split('.'), error.code);
  if (error) setAt(body, ack.message.split('.'), error.message);
  return body;
}

export function respond(profile: Profile, reply: Reply): Response {
  return Response.json(acknowledgement(profile, reply), { status: reply.status, headers: reply.headers });
}
