import type { Message, SessionFilter } from '@confer/protocol';
import type { Span } from './dates.js';

/** A settled `on` filter. */
export function spanOf(on: string): Span {
  return on.split('..') as Span;
}

/** A settled filter with `on` as `since` and `until`, for what counts moments and not whole sessions. */
export function withDayAsDates<Filter extends SessionFilter>(filter: Filter): Filter {
  if (filter.on === undefined) return filter;
  const [start, end] = spanOf(filter.on);
  const { since = start, until = end } = filter;
  return { ...filter, on: undefined, since: [since, start].sort().at(-1), until: [until, end].sort().at(0) };
}

/** Whether anything was said in a span. Only a session that began before it and went on after it has to be read. */
export async function wasActive(
  [start, end]: Span,
  { createdAt, updatedAt = '' }: { createdAt?: string; updatedAt?: string },
  messages: () => AsyncIterable<Pick<Message, 'timestamp'>>,
): Promise<boolean> {
  if (updatedAt <= end) return updatedAt >= start;
  if (createdAt !== undefined && createdAt >= start) return createdAt <= end;

  let hasTimes = false;
  for await (const { timestamp } of messages()) {
    if (timestamp === null) continue;
    if (timestamp >= start && timestamp <= end) return true;
    hasTimes = true;
  }
  // Some agents save no times but the session's first and last.
  return !hasTimes && createdAt !== undefined;
}
