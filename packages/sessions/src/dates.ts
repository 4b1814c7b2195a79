import { shorten } from '@confer/host';
import { ConferError } from '@confer/protocol';

const DAY_MS = 864e5;
const UNITS: [names: RegExp, milliseconds: number][] = [
  [/^(?:ms|(?:msec|millisecond)s?)$/, 1],
  [/^(?:s|(?:sec|second)s?)$/, 1e3],
  [/^(?:m|(?:min|minute)s?)$/, 6e4],
  [/^(?:h|hr|hour)s?$/, 36e5],
  [/^(?:d|day)s?$/, DAY_MS],
  [/^(?:w|wk|week)s?$/, 7 * DAY_MS],
  [/^(?:mo|month)s?$/, 30 * DAY_MS],
  [/^(?:y|yr|year)s?$/, 365 * DAY_MS],
];
const WEEKDAYS = ['sunday', 'monday', 'tuesday', 'wednesday', 'thursday', 'friday', 'saturday'];
const MAX_AGE_MS = 10_000 * 365 * DAY_MS;
const EARLIEST = Date.parse('0000-01-02T00:00:00Z');
const LATEST = Date.parse('9999-12-30T00:00:00Z');
const AGE = /^(\d{1,6}(?:\.\d+)?) ?([a-z]+)(?: ago)?$/;
const DATE = /^(\d{4})[-/](\d\d?)[-/](\d\d?)(?:[t ](.+))?$/;
const TIME = /^(\d\d?)(:\d\d(?::\d\d(?:\.\d+)?)?) ?(z|[+-]\d\d:?\d\d)?$/;

type Edge = 'start' | 'end';

/** The first and the last moment, as ISO text. */
export type Span = [start: string, end: string];

/** The moment that `since` or `until` means, as ISO text. Days are local, and `until` includes its day. */
export function parseMoment(bound: 'since' | 'until', typed: string, now: Date): string {
  return asText(momentOf(bound, typed, bound === 'since' ? 'start' : 'end', now));
}

/** What `on` means: the local day that a date or an age falls in, or all from one to another, as in `A..B`. */
export function parseSpan(typed: string, now: Date): Span {
  const [first = '', ...rest] = typed.split('..');
  if (rest.length === 0) {
    const day = new Date(momentOf('on', first, 'start', now));
    const edge = (which: Edge): number => edgeOfDay(which, day.getFullYear(), day.getMonth(), day.getDate());
    return [asText(edge('start')), asText(edge('end'))];
  }
  const [start, end] = [momentOf('on', first, 'start', now), momentOf('on', rest.join('..'), 'end', now)];
  if (start > end) throw new ConferError('validation_error', `on: "${shorten(typed, 100)}" ends before it starts`);
  return [asText(start), asText(end)];
}

/** Stores compare moments as ISO text, which sorts rightly only while the year has four digits. */
function asText(moment: number): string {
  return new Date(Math.min(Math.max(moment, EARLIEST), LATEST)).toISOString();
}

function momentOf(field: string, typed: string, edge: Edge, now: Date): number {
  const text = typed.trim().toLowerCase().replace(/\s+/g, ' ');
  const moment = fromAge(text, now) ?? fromDayName(text, edge, now) ?? fromDate(text, edge);
  if (moment !== undefined && !Number.isNaN(moment)) return moment;
  const hint = 'give a date (2026-03-31), a time (2026-03-31T14:00) or an age (30m, 12h, 3d, 2w) of up to 10000 years';
  throw new ConferError('validation_error', `${field}: "${shorten(typed, 100)}" is not a date or an age`, { hint });
}

function fromAge(text: string, now: Date): number | undefined {
  const [, amount, name = ''] = AGE.exec(text) ?? [];
  const [, unit] = UNITS.find(([names]) => names.test(name)) ?? [];
  if (!unit) return undefined;
  const age = Number(amount) * unit;
  return age <= MAX_AGE_MS ? now.getTime() - age : undefined;
}

/** A weekday is the last one that has begun. */
function fromDayName(text: string, edge: Edge, now: Date): number | undefined {
  const weekday = WEEKDAYS.indexOf(text);
  const daysAgo = weekday >= 0 ? (now.getDay() - weekday + 7) % 7 : ['today', 'yesterday'].indexOf(text);
  return daysAgo < 0 ? undefined : edgeOfDay(edge, now.getFullYear(), now.getMonth(), now.getDate() - daysAgo);
}

function fromDate(text: string, edge: Edge): number | undefined {
  const [, year, month = '', day = '', time] = DATE.exec(text) ?? [];
  const exists = year && new Date(Date.UTC(+year, +month - 1, +day)).getUTCMonth() === +month - 1;
  if (!exists) return undefined;
  if (time === undefined) return edgeOfDay(edge, +year, +month - 1, +day);

  const [, hour, rest, zone = ''] = TIME.exec(time) ?? [];
  if (!hour) return undefined;
  const date = `${year}-${month.padStart(2, '0')}-${day.padStart(2, '0')}`;
  return Date.parse(`${date}T${hour.padStart(2, '0')}${rest}${zone.toUpperCase()}`);
}

function edgeOfDay(edge: Edge, year: number, month: number, day: number): number {
  return edge === 'start' ? new Date(year, month, day).getTime() : new Date(year, month, day + 1).getTime() - 1;
}
