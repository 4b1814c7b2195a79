import type { JsonObject } from '@confer/host';
import type { EntryData } from '../journal/entries.js';
import { setAt } from '../payload/paths.js';
import { ondcError } from '../published/error-codes.js';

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
  /** The finding behind a refusal. */
  cause?: { code: string; ownCode?: string };
  /** The answer as a session has recorded it. */
  body?: JsonObject;
  headers?: Record<string, string>;
}

export function refusal(status: number, code: string, message: string): Reply {
  return { status, error: { code, message } };
}

/** How a receiver words its answers. Without a session it knows only the profile. */
export type Dialect = Pick<EntryData['flow.session'], 'profile'> & Partial<EntryData['flow.session']>;

export function acknowledgement({ profile: { ack }, view, isPublished }: Dialect, { error, cause }: Reply): JsonObject {
  const body = {};
  setAt(body, ack.status.split('.'), error ? ack.refused : ack.accepted);
  if (!error) return body;
  if (isPublished && view) {
    return {
      ...body,
      error: { ...ondcError(view, cause?.code ?? error.code, cause?.ownCode), message: error.message },
    };
  }
  setAt(body, ack.code.split('.'), error.code);
  setAt(body, ack.message.split('.'), error.message);
  return body;
}

export function respond(dialect: Dialect, reply: Reply): Response {
  return Response.json(reply.body ?? acknowledgement(dialect, reply), { status: reply.status, headers: reply.headers });
}
