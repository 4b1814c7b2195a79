import * as z from 'zod';
import { settingsSchema } from '../adapter-data.js';
import { exceptSchema, referenceSchema, sessionSchema } from '../session.js';

export const findSessionInputSchema = z.strictObject({ session: referenceSchema, except: exceptSchema.optional() });
export type FindSessionInput = z.infer<typeof findSessionInputSchema>;
export const candidatesSchema = z.object({
  candidates: z.array(sessionSchema),
  /** Where nothing matches: what was probably meant. */
  nearMisses: z.array(sessionSchema).optional(),
});

const relativeSchema = sessionSchema.extend({ createdAt: z.string().optional(), settings: settingsSchema.optional() });
export type Relative = z.infer<typeof relativeSchema>;
export const familySchema = z.object({
  sessionId: z.string(),
  /** The session, its ancestors, and then their descendants. */
  sessions: z.array(relativeSchema),
  truncated: z.boolean(),
  /** The sessions of this machine that carry it on. */
  continuedIn: z.array(sessionSchema).optional(),
});
export type Family = z.infer<typeof familySchema>;
