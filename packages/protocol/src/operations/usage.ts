import * as z from 'zod';
import { referenceSchema, sessionFilterSchema, warningsSchema } from '../session.js';

const groupingSchema = z.enum(['day', 'week', 'month', 'agent', 'model', 'project', 'session']);
export type UsageGrouping = z.infer<typeof groupingSchema>;

export const usageInputSchema = sessionFilterSchema.extend({
  session: referenceSchema.optional().describe('Only this session, with its sub-agents'),
  since: z.string().optional().describe('Only calls at or after this date, or age such as 3d'),
  until: z.string().optional().describe('Only calls at or before this date, or age such as 3d'),
  on: z.string().optional().describe('Only calls on this day, such as yesterday, or within A..B'),
  by: groupingSchema.optional().describe('What each row is; by default a day, and for one session a model'),
  timeZone: z.string().max(100).optional().describe('The IANA zone in which days begin; by default the local one'),
});
export type UsageInput = z.infer<typeof usageInputSchema>;

const countsOf = <T extends z.ZodType>(count: T) =>
  z.object({ input: count, cached: count, cacheWrite: count, output: count, reasoning: count });

/** Tokens and US dollars. `input` includes `cached`, and `output` includes `reasoning`. Null means that no call saved it. */
export const usageSchema = countsOf(z.number().nullable()).extend({
  /** The agents' own figures where they saved one, and else `listPrice`. */
  cost: z.number().nullable(),
  /** The part of `cost` that is an estimate at list prices. */
  listPrice: z.number(),
  /** Where an agent saves only a sum of calls, that counts as one. */
  calls: z.int(),
  /** How many calls `cost` leaves out, as their model or its price is not known. */
  unpriced: z.int(),
  /** How many calls each count leaves out, as the agent did not save it. */
  unsaved: countsOf(z.int()),
});
export type Usage = z.infer<typeof usageSchema>;

export const usageOutputSchema = z.object({
  by: groupingSchema,
  total: usageSchema,
  /** Times in order, and all else by cost. */
  rows: z.array(
    usageSchema.extend({
      /** A day or a week's Monday as 2026-03-02, a month, an agent, a model, a directory or a session's id. Null if not saved. */
      key: z.string().nullable(),
      /** Of a session. */
      name: z.string().optional(),
      kind: z.string().optional(),
      ref: z.string().optional(),
    }),
  ),
  /** The sessions that were looked at, without their sub-agents, and how many of them saved no usage. */
  sessions: z.int(),
  sessionsWithoutUsage: z.int(),
  unpricedModels: z.array(z.string()),
  warnings: warningsSchema,
});
export type UsageOutput = z.infer<typeof usageOutputSchema>;
export type UsageRow = UsageOutput['rows'][number];
