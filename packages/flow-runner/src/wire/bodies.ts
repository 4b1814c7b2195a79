import { exceededLimit, jsonOr, measureJson, shorten } from '@confer/host';
import { limits } from '../limits.js';

const MAX_SHOWN = 4000;

/** An answer as JSON where it is that, and a form of it that fits in a result. */
export function boundedBody(text: string): { whole: unknown; shown: unknown } {
  const start = shorten(text, MAX_SHOWN);
  const whole = exceededLimit(measureJson(text), limits.answerValues) ? start : jsonOr(text, start);
  return { whole, shown: text.length > MAX_SHOWN ? start : whole };
}
