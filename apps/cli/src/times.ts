// Times as a person reads them, in the local zone. `Intl` would take longer to load than a list takes to print.
const MONTHS = ['Jan', 'Feb', 'Mar', 'Apr', 'May', 'Jun', 'Jul', 'Aug', 'Sep', 'Oct', 'Nov', 'Dec'];
const MINUTES_IN_DAY = 24 * 60;

const twoDigits = (number: number): string => String(number).padStart(2, '0');
const clock = (date: Date): string => `${twoDigits(date.getHours())}:${twoDigits(date.getMinutes())}`;
const day = (date: Date): string => `${MONTHS[date.getMonth()]} ${date.getDate()}`;

/** At most eight characters: `5m ago`, `Mar 3` or `Mar 2025`. */
export function age(time: string, now = new Date()): string {
  const date = new Date(time);
  const minutes = Math.floor((now.getTime() - date.getTime()) / 60_000);
  if (Math.abs(minutes) <= 1) return 'now';
  if (minutes > 0 && minutes < 60) return `${minutes}m ago`;
  if (minutes > 0 && minutes < MINUTES_IN_DAY) return `${Math.floor(minutes / 60)}h ago`;
  if (minutes > 0 && minutes < 7 * MINUTES_IN_DAY) return `${Math.floor(minutes / MINUTES_IN_DAY)}d ago`;
  return date.getFullYear() === now.getFullYear() ? day(date) : `${MONTHS[date.getMonth()]} ${date.getFullYear()}`;
}

/** `Mar 3 14:05`, with the year where it is not this one. */
function localTime(time: string, now = new Date()): string {
  const date = new Date(time);
  const year = date.getFullYear() === now.getFullYear() ? '' : ` ${date.getFullYear()}`;
  return `${day(date)}${year} ${clock(date)}`;
}

/** A message's time: local for a person, and for a program `03-01 10:00` in UTC. */
export function messageTime(time: string | null, isForPerson: boolean): string {
  if (!time) return '';
  return isForPerson ? localTime(time) : `${time.slice(5, 10)} ${time.slice(11, 16)}`;
}
