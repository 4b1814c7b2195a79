import * as z from 'zod';
import { stopAtFault } from './checks.js';

/** A model call as it is stored and pushed. A history has a great many, so it is a list and not an object. Null is "not saved". */
export type SavedCall = [
  hashedId: number | null,
  seconds: number | null,
  modelIndex: number | null,
  input: number | null,
  cached: number | null,
  cacheWrite: number | null,
  longCacheWrite: number | null,
  output: number | null,
  reasoning: number | null,
  cost: number | null,
  isTotal: 0 | 1,
];

/** The calls of one session, each once. */
export interface SavedUsage {
  models: string[];
  calls: SavedCall[];
}

/** The year 9999. */
const MAX_SECONDS = 253_402_300_799;
const whole = z.int().min(0).nullable();

export const savedUsageSchema: z.ZodType<SavedUsage> = z.object({
  models: z.array(z.string().max(200)).max(1000),
  calls: z.array(
    z
      .tuple([
        whole,
        z.int().min(0).max(MAX_SECONDS).nullable(),
        whole,
        whole,
        whole,
        whole,
        whole,
        whole,
        whole,
        z.number().min(0).max(1e9).nullable(),
        z.literal([0, 1]),
      ])
      .check(stopAtFault),
  ),
});
