import { isObject, jsonOr } from '@confer/host';
import type { Detail, ReadEvent } from '@confer/protocol';
import { effectsOf } from './call-effects.js';

/** An event that is part of the conversation, as opposed to a report about the read. */
export type ContentEvent = Extract<ReadEvent, { type: 'text' | Detail['type'] }>;

/** Nearly every record's time, which then needs no `Date`. Days past the 28th take the slow way, to be checked. */
const CANONICAL_TIME = /^2\d{3}-(0[1-9]|1[0-2])-(0[1-9]|1\d|2[0-8])T([01]\d|2[0-3]):[0-5]\d:[0-5]\d\.\d{3}Z$/;
const PATH_ARGUMENTS = ['file_path', 'filePath', 'path'];
/** A file in the patch format of OpenAI's models. Inside a script, the line's end is still escaped. */
const PATCHED_FILE = /\*\*\* (?:(?:Add|Update|Delete) File|Move to): ((?:[^\r\n\\"]|\\(?!n))+)/g;

/** A `tool_call` event. `pathArguments` names the arguments that hold a file which the tool reads or changes. */
export function toolCall(
  name: string | undefined,
  input: unknown,
  { callId, pathArguments = PATH_ARGUMENTS }: { callId?: string; pathArguments?: readonly string[] } = {},
): ContentEvent {
  const fields = typeof input === 'string' ? (parseObject(input) ?? input) : input;
  const text = plainText(fields);
  const named = pathsAmong(isObject(fields) ? pathArguments.map((key) => fields[key]) : []);
  const patches = text.includes('*** Begin Patch') ? [...text.matchAll(PATCHED_FILE)] : [];
  const patched = pathsAmong(patches.map(([, path]) => path?.trim()));
  return {
    type: 'tool_call',
    name: name?.trim() || 'tool',
    text,
    callId,
    paths: [...named, ...patched],
    ...effectsOf(name ?? '', fields, named, patched),
  };
}

function pathsAmong(values: unknown[]): string[] {
  return values.filter((path): path is string => typeof path === 'string' && path !== '');
}

/** Writes any JSON value as `key: value` lines with no escapes, so that it reads, masks and searches as text. */
export function plainText(value: unknown): string {
  const lines: string[] = [];
  // A stack instead of recursion, since nesting has no limit.
  const pending: [label: string, value: unknown][] = [['', value]];
  for (let next = pending.pop(); next; next = pending.pop()) {
    const [label, item] = next;
    if (Array.isArray(item)) {
      for (const element of item.toReversed()) pending.push([label, element]);
    } else if (isObject(item)) {
      if (label) lines.push(label.trimEnd());
      for (const [key, field] of Object.entries(item).reverse()) pending.push([`${key}: `, field]);
    } else if (item !== null && item !== undefined) {
      lines.push(`${label}${item}`);
    }
  }
  return lines.join('\n');
}

/** An ISO time in UTC from a date string or epoch milliseconds, or undefined when it is neither. */
export function isoTime(value: unknown): string | undefined {
  if (typeof value !== 'string' && typeof value !== 'number') return undefined;
  if (typeof value === 'string' && CANONICAL_TIME.test(value)) return value;
  const date = new Date(value);
  const year = date.getUTCFullYear();
  return year >= 1970 && year <= 9999 ? date.toISOString() : undefined;
}

export function parseObject(text: string): Record<string, unknown> | undefined {
  const value = jsonOr(text, undefined);
  return isObject(value) ? value : undefined;
}

/** Gives events the time and the location of their record, unless they have their own. */
export function placeEvents(events: ReadEvent[], place: Pick<ContentEvent, 'timestamp' | 'location'>): ReadEvent[] {
  for (const event of events) {
    if ('text' in event || event.type === 'usage') event.timestamp ??= place.timestamp;
    if ('text' in event) event.location ??= place.location;
  }
  return events;
}

/** The first thing that a person said. The events after it are not asked for. */
export function firstPromptIn(events: Iterable<ReadEvent>): string | undefined {
  for (const event of events) {
    if (event.type === 'text' && event.role === 'user' && event.text.trim()) return event.text.trim();
  }
  return undefined;
}

/** For what the agent's program wrote in a person's or the model's name: its text becomes a detail of this type. */
export function asDetail(type: 'context' | 'compaction' | 'command' | 'shell', events: ReadEvent[]): ReadEvent[] {
  return events.map((event) => (event.type === 'text' ? { type, text: event.text } : event));
}
