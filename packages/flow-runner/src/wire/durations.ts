const DURATION =
  /^P(?=.)(?:(\d+)Y)?(?:(\d+)M)?(?:(\d+)W)?(?:(\d+)D)?(?:T(?=.)(?:(\d+)H)?(?:(\d+)M)?(?:(\d+(?:\.\d+)?)S)?)?$/;
const DAY = 86_400;
const UNITS = [365 * DAY, 30 * DAY, 7 * DAY, DAY, 3600, 60, 1];

/** Of an ISO 8601 duration, with 30 days to a month. Undefined for any other text. */
export function secondsIn(duration = ''): number | undefined {
  const parts = DURATION.exec(duration);
  return parts ? UNITS.reduce((sum, unit, at) => sum + unit * Number(parts[at + 1] ?? 0), 0) : undefined;
}

/** Without its sign. */
export function describeSpan(milliseconds: number): string {
  const seconds = Math.abs(milliseconds) / 1000;
  const rounded = (amount: number): number => Math.round(amount * 10) / 10;
  if (seconds < 3600) return `${rounded(seconds)} s`;
  return seconds < 2 * DAY ? `${rounded(seconds / 3600)} hours` : `${Math.round(seconds / DAY)} days`;
}
