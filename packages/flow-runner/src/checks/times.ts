import { shorten, valueAt } from '@confer/host';
import type { Replayed } from '../journal/attempt.js';
import type { LoggedCall } from '../journal/entries.js';
import { limits } from '../limits.js';
import { describeSpan, secondsIn } from '../wire/durations.js';
import type { Problem } from './problems.js';

const RFC_3339 = /^\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d(\.\d+)?(Z|[+-]\d\d:\d\d)$/i;
const PATH = '$.context.timestamp';
/** Two machines' clocks are never quite the same. */
const ORDER_TOLERANCE_MS = 500;

export interface Earlier {
  /** The call that this one replies to. */
  request?: Replayed<LoggedCall>;
  /** The call that this one must come after. */
  previous?: Replayed<LoggedCall>;
}

/** `now` is when the call came. */
export function timeProblems(payload: unknown, now: number, { request, previous }: Earlier): Problem[] {
  const given = valueAt(payload, ['context', 'timestamp']);
  const stamp = typeof given === 'string' && RFC_3339.test(given) ? Date.parse(given) : Number.NaN;
  const problems = [...invalidTtl(payload)];
  if (given === undefined) return [...problems, ...lateness(request, now, 'came')];
  if (Number.isNaN(stamp)) {
    const message = `is ${shorten(JSON.stringify(given), 100)}, and must be a time such as 2026-01-31T09:30:00.000Z`;
    return [...problems, { code: 'TIMESTAMP_INVALID', json_path: PATH, message }];
  }
  if (Math.abs(stamp - now) > limits.clockMs) {
    const message = `is ${describeSpan(stamp - now)} ${stamp > now ? 'ahead of' : 'behind'} Confer's clock`;
    return [...problems, { code: 'TIMESTAMP_SKEWED', json_path: PATH, message }];
  }
  const roundedOffMs = String(given).includes('.') ? 0 : 999;
  const earlyBy = Date.parse(previous?.facts?.timestamp ?? '') - stamp;
  if (earlyBy > ORDER_TOLERANCE_MS + roundedOffMs) {
    const message = `is ${describeSpan(earlyBy)} before that of the ${previous?.action} that it follows`;
    problems.push({ code: 'TIMESTAMP_OUT_OF_ORDER', json_path: PATH, message });
  }
  return [...problems, ...(stamp > now ? lateness(request, stamp, 'is stamped') : lateness(request, now, 'came'))];
}

function invalidTtl(payload: unknown): Problem[] {
  const ttl = valueAt(payload, ['context', 'ttl']);
  if (ttl === undefined || ttl === null || (typeof ttl === 'string' && secondsIn(ttl) !== undefined)) return [];
  const message = `is ${shorten(JSON.stringify(ttl), 100)}, and must be a duration such as PT30S`;
  return [{ code: 'TTL_INVALID', json_path: '$.context.ttl', message }];
}

function lateness(request: Earlier['request'], time: number, verb: string): Problem[] {
  const ttl = request?.facts?.ttl;
  const seconds = secondsIn(ttl);
  if (!request || !seconds) return [];
  const took = time - Date.parse(request.at);
  if (took <= seconds * 1000) return [];
  const message = `the reply ${verb} ${describeSpan(took)} after its ${request.action}, whose ttl is ${ttl}`;
  return [{ code: 'TTL_EXPIRED', json_path: '$.context.ttl', message }];
}
