import type { VNode } from 'preact';
import { useEffect, useReducer } from 'preact/hooks';

const WEEK_SECONDS = 7 * 86_400;
const TICK_MS = 20_000;
const AGES: [number, Intl.RelativeTimeFormatUnit][] = [
  [86_400, 'day'],
  [3600, 'hour'],
  [60, 'minute'],
];

const relative = new Intl.RelativeTimeFormat('en', { numeric: 'auto', style: 'short' });
const day = new Intl.DateTimeFormat(undefined, { dateStyle: 'medium' });
const moment = new Intl.DateTimeFormat(undefined, { dateStyle: 'medium', timeStyle: 'short' });

export function Time({ at, exact }: { at: string | null; exact?: boolean }): VNode | null {
  const date = new Date(at ?? '');
  if (!at || Number.isNaN(date.getTime())) return null;
  return (
    <time dateTime={at} title={at}>
      {exact ? moment.format(date) : <Age date={date} />}
    </time>
  );
}

/** A number that rises as time passes, while the page shows. */
export function useTicks(): number {
  const [ticks, tick] = useReducer((earlier: number) => earlier + 1, 0);
  useEffect(() => {
    const timer = setInterval(() => {
      if (!document.hidden) tick(undefined);
    }, TICK_MS);
    return () => clearInterval(timer);
  }, []);
  return ticks;
}

function Age({ date }: { date: Date }): string {
  useTicks();
  const seconds = (Date.now() - date.getTime()) / 1000;
  if (seconds > WEEK_SECONDS || seconds < -60) return day.format(date);
  const [size, unit] = AGES.find(([length]) => seconds >= length) ?? [];
  return size && unit ? relative.format(-Math.floor(seconds / size), unit) : 'just now';
}
