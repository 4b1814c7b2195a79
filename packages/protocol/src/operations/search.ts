import * as z from 'zod';
import { roleSchema } from '../message.js';
import { pageSchema, referenceSchema, sessionFilterSchema, sessionSchema, warningsSchema } from '../session.js';

const scopeSchema = z.enum(['live', 'archived', 'all']);

export const searchInputSchema = sessionFilterSchema.extend({
  query: z.string().optional().describe('Words or a question; "a phrase"'),
  exact: z.boolean().optional().describe('Give no closest sessions'),
  not: z.array(z.string()).optional().describe('Leave out messages with these words'),
  regex: z.boolean().optional().describe('Take the query as a regular expression'),
  tools: z.boolean().optional().describe('Also search tool input and output'),
  file: z.string().min(1).optional().describe('Only sessions that read or changed this file'),
  changed: z.boolean().optional().describe('With file: not those that only read it'),
  session: referenceSchema.optional(),
  scope: scopeSchema.optional().describe('live by default, and all when a session is named'),
  role: roleSchema.optional(),
  offset: pageSchema.shape.offset,
  limit: z.int().min(1).optional().describe('How many sessions to return; 10 by default'),
  matchPage: z.int().min(1).optional().describe("Page through a session's matches in order, 20 at a time"),
});
export type SearchInput = z.infer<typeof searchInputSchema>;

const matchSchema = z.object({
  messageIndex: z.int(),
  ordinal: z.int(),
  /** 1 for the best of the matches that are given. */
  rank: z.int().optional(),
  snippet: z.string(),
  /** The distinct matched strings, as the transcript has them. */
  matched: z.array(z.string()),
  role: roleSchema,
  timestamp: z.string().nullable(),
  recordOffset: z.number().optional(),
  /** Set when the snippet comes from tool input or output. */
  inTool: z.boolean().optional(),
});
export type SearchMatch = z.infer<typeof matchSchema>;

const hitSchema = sessionSchema.extend({
  source: z.literal('transcript'),
  /** Matching messages; `matches` holds up to 50 of them, in conversation order. */
  matchCount: z.int(),
  nameMatched: z.boolean(),
  /** Higher is better. It stands for a place in this result, and compares with no other search's. */
  score: z.number(),
  matches: z.array(matchSchema),
  /** The best match, and a short range of messages around it. With `maxTokens`, the read needs that bound. */
  around: z
    .object({ messageIndex: z.int(), range: z.tuple([z.int(), z.int()]), maxTokens: z.int().optional() })
    .nullable(),
});
export type SearchHit = z.infer<typeof hitSchema>;

const closestSchema = hitSchema.extend({
  /** The query's words that the session lacks. Stop words are not looked for. */
  missed: z.array(z.string()),
  /** The words that no session holds, and that this one holds in a near spelling. */
  respelt: z.array(z.object({ typed: z.string(), as: z.string() })),
});
export type ClosestSession = z.infer<typeof closestSchema>;

export const searchOutputSchema = z.object({
  query: z.string(),
  scope: scopeSchema,
  target: z.string().nullable(),
  resolvedSessionId: z.string().nullable(),
  totalSessions: z.int(),
  nextOffset: z.int().nullable(),
  /** Always 0: there are no terminal recordings. */
  recordingOnlySessions: z.int(),
  /** Always 0: a search waits until it is current. */
  pendingSessions: z.int(),
  searchedSessions: z.int(),
  notSearched: z.object({
    outOfScope: z.int(),
    filteredOut: z.int(),
    unreadable: z.int(),
    /** A reference to the caller's own session, when that was left out. */
    caller: z.string().nullable(),
    toolText: z.boolean(),
  }),
  /** The sessions that hold every word in one message, or in their name. */
  hits: z.array(hitSchema),
  /** Where hits are few: the sessions that best match some of the words. They are leads, and not findings. */
  closest: z.array(closestSchema).default([]),
  warnings: warningsSchema,
});
export type SearchOutput = z.infer<typeof searchOutputSchema>;
