import * as z from 'zod';
import { roleSchema } from '../message.js';
import { pageSchema, referenceSchema, sessionFilterSchema, sessionSchema, warningsSchema } from '../session.js';

const scopeSchema = z.enum(['live', 'archived', 'all']);

export const searchInputSchema = sessionFilterSchema.extend({
  query: z.string().optional().describe('Words that one message must all hold; "a phrase"'),
  not: z.array(z.string()).optional().describe('Leave out messages with these words'),
  regex: z.boolean().optional().describe('Take the query as a regular expression'),
  tools: z.boolean().optional().describe('Also search tool input and output'),
  file: z.string().min(1).optional().describe('Only sessions that read or changed this file'),
  session: referenceSchema.optional(),
  scope: scopeSchema.optional().describe('live by default, and all when a session is named'),
  role: roleSchema.optional(),
  offset: pageSchema.shape.offset,
  limit: z.int().min(1).optional().describe('How many sessions to return; 10 by default'),
});
export type SearchInput = z.infer<typeof searchInputSchema>;

const matchSchema = z.object({
  messageIndex: z.int(),
  ordinal: z.int(),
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
  /** Higher is better. It depends on this session alone, so the hits of several machines can be merged. */
  score: z.number(),
  matches: z.array(matchSchema),
  /** The best match, and the range of messages around it. */
  around: z.object({ messageIndex: z.int(), range: z.tuple([z.int(), z.int()]) }).nullable(),
});
export type SearchHit = z.infer<typeof hitSchema>;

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
  hits: z.array(hitSchema),
  warnings: warningsSchema,
});
export type SearchOutput = z.infer<typeof searchOutputSchema>;
