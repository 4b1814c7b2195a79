import { shorten } from '@confer/host';
import { ConferError } from '@confer/protocol';

const UNIT_MS: Record<string, number> = {
  s: 1e3,
  m: 6e4,
  h: 36e5,
  d: 864e5,
  w: 7 * 864e5,
  mo: 30 * 864e5,
  y: 365 * 864e5,
};
const MAX_AGE_MS = 10_000 * 365 * 864e5;
const EARLIEST = Date.parse('0000-01-02T00:00:00Z');
const LATEST = Date.parse('9999-12-30T00:00:00Z');
const AGE = /^(\d{1,6}(?:\.\d+)?) ?(mo(?=nths?|$)|[smhdwy])(?:ec(?:ond)?|in(?:ute)?|our|r|ay|eek|nth|ear)?s?(?: ago)?$/;
const DATE = /^(\d{4})[-/](\d\d?)[-/](\d\d?)(?:[t ](\d\d:\d\d(?::\d\d(?:\.\d+)?)?) ?(z|[+-]\d\d:?\d\d)?)?$/;

/** The moment, in epoch milliseconds, that `since` or `until` means. Days are local, and `until` includes its day. */
export function parseMoment(bound: 'since' | 'until', typed: string, now: Date): number {
  const moment = momentOf(bound, typed.trim().toLowerCase(), now);
  // Stores compare moments as ISO text, which sorts rightly only while the year has four digits.
  if (moment !== undefined) return Math.min(Math.max(moment, EARLIEST), LATEST);
  const hint = 'give a date (2026-03-31), a time (2026-03-31T14:00) or an age (30m, 12h, 3d, 2w) of up to 10000 years';
  throw new ConferError('validation_error', `${bound}: "${shorten(typed, 100)}" is not a date or an age`, { hint });
}

function momentOf(bound: 'since' | 'until', text: string, now: Date): number | undefined {
  const [, amount, unit = ''] = AGE.exec(text) ?? [];
  if (amount) {
    const age = Number(amount) * (UNIT_MS[unit] ?? 0);
    return age <= MAX_AGE_MS ? now.getTime() - age : undefined;
  }

  const edgeOfDay = (year: number, month: number, day: number): number =>
    bound === 'since' ? new Date(year, month, day).getTime() : new Date(year, month, day + 1).getTime() - 1;
  const daysAgo = ['today', 'yesterday'].indexOf(text);
  if (daysAgo >= 0) return edgeOfDay(now.getFullYear(), now.getMonth(), now.getDate() - daysAgo);

  const [, year = '', month = '', day = '', time, zone = ''] = DATE.exec(text) ?? [];
  const exists = year && new Date(Date.UTC(+year, +month - 1, +day)).getUTCMonth() === +month - 1;
  const date = `${year}-${month.padStart(2, '0')}-${day.padStart(2, '0')}`;
  const moment = time ? Date.parse(`${date}T${time}${zone.toUpperCase()}`) : edgeOfDay(+year, +month - 1, +day);
  return exists && !Number.isNaN(moment) ? moment : undefined;
}
