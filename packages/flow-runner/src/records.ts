import { exceededLimit, failedWith, jsonOr, measureJson } from '@confer/host';
import type {
  FlowData,
  FlowDataInput,
  FlowEvents,
  FlowEventsInput,
  FlowPayload,
  FlowPayloadInput,
  WholeFlowPayload,
} from '@confer/protocol';
import { ConferError } from '@confer/protocol';
import type { FlowContext } from './context.js';
import { businessData } from './journal/attempt.js';
import type { LoggedCall } from './journal/entries.js';
import { findPayload, loadPayload } from './journal/payloads.js';
import type { Session } from './journal/session.js';
import { transact, withEvents } from './journal/transact.js';
import { limits } from './limits.js';
import { matchesOf } from './payload/paths.js';
import { redacted } from './payload/redact.js';
import { boundedBody } from './wire/bodies.js';

const MAX_VALUE_BYTES = 4000;
const MAX_DATA_BYTES = 200_000;

export function flowEvents(context: FlowContext, input: FlowEventsInput): Promise<FlowEvents> {
  const { since_seq: since = 0, limit = 50 } = input;
  return transact(context, input.session_id, (session) => {
    const events = session.events.slice(since, since + limit);
    const through = since + events.length;
    if (input.mark_delivered && since <= session.delivered && through > session.delivered) {
      session.add('flow.delivered', { through });
    }
    return { events, more: Math.max(0, session.events.length - through), delivered_through: session.delivered };
  });
}

export async function flowData(context: FlowContext, input: FlowDataInput): Promise<FlowData> {
  const { session_id, transaction_id, keys } = input;
  const all = await transact(context, session_id, (session) => businessData(session.locate(input).attempt));
  const shown: [string, unknown][] = [];
  const omitted: { key: string; size_bytes: number }[] = [];
  let left = MAX_DATA_BYTES;
  for (const [key, value] of Object.entries(all).filter(([name]) => keys?.includes(name) ?? true)) {
    const size = Buffer.byteLength(JSON.stringify(value));
    // A large value is given only to a caller who names it.
    const room = keys ? left : Math.min(left, MAX_VALUE_BYTES);
    if (size > room) {
      omitted.push({ key, size_bytes: size });
      continue;
    }
    shown.push([key, value]);
    left -= size;
  }
  return withEvents(context, session_id, { transaction_id, data: Object.fromEntries(shown), omitted });
}

export async function flowPayload(context: FlowContext, input: FlowPayloadInput): Promise<FlowPayload> {
  const { session_id, payload_id, jsonpath, max_bytes: limit = 20_000 } = input;
  const response = await transact(context, session_id, (session) => callWith(session, payload_id)?.call.response);
  const {
    action,
    direction,
    messageId,
    timestamp,
    text,
    answer = response,
  } = await loadPayload(context, session_id, payload_id);
  const whole = input.redact ? redacted(bodyOf(text)) : bodyOf(text);
  const matches = jsonpath === undefined ? undefined : matchesOf(whole, jsonpath);
  const start = jsonPrefix(matches ?? whole, limit);
  const ack = answer === undefined ? undefined : boundedBody(JSON.stringify(answer)).shown;
  const result = {
    payload_id,
    action,
    direction,
    message_id: messageId,
    timestamp,
    size_bytes: Buffer.byteLength(text),
    truncated: start !== undefined || typeof whole === 'string',
    payload: start ?? matches ?? whole,
    jsonpath_matches: matches?.length,
    ack: input.redact ? redacted(ack) : ack,
  };
  return input.peek ? result : withEvents(context, session_id, result);
}

export async function wholeFlowPayload(
  context: FlowContext,
  { payload_id }: { payload_id: string },
): Promise<WholeFlowPayload> {
  const missing = new ConferError('not_found', `there is no payload ${payload_id}`);
  const stored = await findPayload(context, payload_id);
  if (!stored) throw missing;
  const found = await transact(context, stored.sessionId, (session) => callWith(session, payload_id)).catch(
    (error: unknown) => {
      // The error would name another user's session.
      throw failedWith(error, 'not_found') ? missing : error;
    },
  );
  const { action, direction, messageId, timestamp, text, answer = found?.call.response } = stored;
  return {
    payload_id,
    transaction_id: found?.transactionId ?? null,
    action,
    direction,
    message_id: messageId,
    timestamp,
    body: bodyOf(text),
    ack: answer,
    http_status: found?.call.httpStatus,
  };
}

/** A refused body may be no JSON, or nested too deeply to be written out again. */
function bodyOf(text: string): unknown {
  return exceededLimit(measureJson(text), limits.payloadValues) ? text : jsonOr(text, text);
}

function callWith({ runs }: Session, payloadId: string): { call: LoggedCall; transactionId?: string } | undefined {
  for (const { log, transactionId } of [...runs.values()].flatMap(({ attempts }) => attempts)) {
    for (const call of log) {
      if (call.entryType === 'API' && call.payloadId === payloadId) return { call, transactionId };
    }
  }
  return undefined;
}

/** The first bytes of a value's JSON, where it has more. */
function jsonPrefix(value: unknown, limit: number): string | undefined {
  const bytes = Buffer.from(Array.isArray(value) ? listPrefix(value, limit) : JSON.stringify(value));
  // A streaming decoder holds back a character that the limit has cut in two.
  return bytes.length > limit ? new TextDecoder().decode(bytes.subarray(0, limit), { stream: true }) : undefined;
}

/** A JSONPath's matches can hold the same large value many times over, so they are written only as far as needed. */
function listPrefix(items: readonly unknown[], limit: number): string {
  let text = '[';
  for (const [at, item] of items.entries()) {
    if (text.length > limit) break;
    text += `${at > 0 ? ',' : ''}${JSON.stringify(item)}`;
  }
  return `${text}]`;
}
