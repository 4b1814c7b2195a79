// What an adapter hands to Confer. All of it is plain JSON, so that it can cross a thread.
import * as z from 'zod';
import { detailSchema, roleSchema } from './message.js';
import { stoppedSchema } from './session.js';

export type Json = string | number | boolean | null | Json[] | { [key: string]: Json | undefined };

/** Confer stores a checkpoint unmasked, so it holds offsets, ids and hashes, and never a transcript's text. */
const checkpointSchema = z.custom<Json>((value) => value !== undefined);

export const sourceSchema = z.object({
  /** The agent's own id for the session. */
  id: z.string().min(1),
  /** Changes whenever the session's facts or events do. */
  fingerprint: z.string(),
  /** The file or folder to name in messages. */
  path: z.string(),
});
export type Source = z.infer<typeof sourceSchema>;

/** What a list shows of a session. Whatever the agent did not save is left out. */
export const factsSchema = z.object({
  cwd: z.string().optional(),
  /** The name that a person chose in the agent. */
  name: z.string().optional(),
  /** The title that the agent generated. */
  title: z.string().optional(),
  firstPrompt: z.string().optional(),
  createdAt: z.iso.datetime().optional(),
  updatedAt: z.iso.datetime().optional(),
  archived: z.boolean().optional(),
  branch: z.string().optional(),
  /** About how large the session's record is. */
  bytes: z.int().optional(),
  stopped: stoppedSchema.optional(),
  parent: z.object({ id: z.string().optional(), relation: z.enum(['fork', 'subagent']) }).optional(),
  /** Why this session can be listed but not read. */
  unreadable: z.string().optional(),
});
export type Facts = z.infer<typeof factsSchema>;

const place = {
  timestamp: z.iso.datetime().optional(),
  /** Where the record lies: at a byte offset of a file's decoded content, or in a row of a database. */
  location: z.object({ path: z.string(), offset: z.number().optional(), row: z.string().optional() }).optional(),
};

export const settingsSchema = z.object({
  model: z.string().optional(),
  effort: z.string().optional(),
  permissionMode: z.string().optional(),
});
export type SessionSettings = z.infer<typeof settingsSchema>;

const tokens = z.int().nonnegative().optional();

/** What one request to a model used. Whatever the agent did not save is left out. */
const modelCallSchema = z.object({
  /**
   * Unique among all of this agent's sessions. A call that is given again under its id counts once: with its last
   * counts, and in the oldest session that has it. Without an id, give each call once, and none that a fork inherited.
   */
  id: z.string().optional(),
  timestamp: z.iso.datetime().optional(),
  model: z.string().optional(),
  /** Includes `cached`, and not `cacheWrite`. */
  input: tokens,
  /** Read from the provider's cache. */
  cached: tokens,
  cacheWrite: tokens,
  /** The part of `cacheWrite` that is kept for an hour, and costs more. */
  longCacheWrite: tokens,
  /** Includes `reasoning`. */
  output: tokens,
  reasoning: tokens,
  /** In US dollars, as the agent saved it. */
  cost: z.number().nonnegative().optional(),
  /** Set where the agent saves only the sum of several calls. */
  isTotal: z.boolean().optional(),
});
export type ModelCall = z.infer<typeof modelCallSchema>;

export const readEventSchema = z.discriminatedUnion('type', [
  z.object({ type: z.literal('text'), role: roleSchema, text: z.string(), ...place }),
  detailSchema.extend({ ...place, paths: z.array(z.string()).optional() }),
  settingsSchema.extend({ type: z.literal('settings') }),
  /** Also for turns that were taken back, as they were paid for. */
  modelCallSchema.extend({ type: z.literal('usage') }),
  /** First, when the given checkpoint no longer fits: the events that follow are the whole session. */
  z.object({ type: z.literal('restart') }),
  /**
   * Turns that stood here were taken back: those written between these times, as far as the source gives them.
   * Without it, Confer takes missing turns for lost, and goes on showing its own copy of them.
   */
  z.object({ type: z.literal('rewind'), from: z.iso.datetime().optional(), until: z.iso.datetime().optional() }),
  z.object({ type: z.literal('skipped'), reason: z.enum(['corrupt', 'oversized']) }),
  /**
   * Something that the adapter does not know, for `confer doctor` to count. An item inside a known record is named
   * `<where>/<type>`, as in `block/hologram`, and is reported beside the events of the rest of that record.
   */
  z.object({ type: z.literal('unknown'), recordType: z.string() }),
  /** A part of the session that could not be read, other than a single line. */
  z.object({ type: z.literal('gap'), message: z.string() }),
  /** Last, when a later read can go on from here. */
  z.object({ type: z.literal('checkpoint'), value: checkpointSchema }),
]);
export type ReadEvent = z.infer<typeof readEventSchema>;
