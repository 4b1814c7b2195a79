import { ConferError } from '@confer/protocol';

/** In every time zone, a day begins at a multiple of this. */
const QUARTER_HOUR = 900;
const DAY_MS = 86_400_000;

/** Makes a function that names the day, the week by its Monday, or the month of a time in seconds. */
export function periodNamer(by: 'day' | 'week' | 'month', timeZone: string | undefined): (seconds: number) => string {
  const dayOf = timeZone === undefined ? localDay : dayIn(timeZone);
  const names = new Map<number, string>();

  function nameOf(seconds: number): string {
    const day = dayOf(new Date(seconds * 1000));
    const daysSinceMonday = by === 'week' ? (day.getUTCDay() + 6) % 7 : 0;
    const name = new Date(day.getTime() - daysSinceMonday * DAY_MS).toISOString();
    return name.slice(0, by === 'month' ? 'YYYY-MM'.length : 'YYYY-MM-DD'.length);
  }

  return (seconds) => {
    const quarter = Math.floor(seconds / QUARTER_HOUR);
    const name = names.get(quarter) ?? nameOf(seconds);
    names.set(quarter, name);
    return name;
  };
}

/** The calendar day, as midnight in UTC. It needs no `Intl`, which is slow to start. */
function localDay(time: Date): Date {
  return new Date(Date.UTC(time.getFullYear(), time.getMonth(), time.getDate()));
}

function dayIn(timeZone: string): (time: Date) => Date {
  let format: Intl.DateTimeFormat;
  try {
    format = new Intl.DateTimeFormat('en-US', { timeZone, year: 'numeric', month: 'numeric', day: 'numeric' });
  } catch (cause) {
    const hint = 'give an IANA name, such as Europe/Lisbon';
    throw new ConferError('validation_error', `there is no time zone "${timeZone}"`, { hint, cause });
  }
  return (time) => {
    const [month = 1, day = 1, year = 1970] = format.format(time).split('/').map(Number);
    return new Date(Date.UTC(year, month - 1, day));
  };
}
