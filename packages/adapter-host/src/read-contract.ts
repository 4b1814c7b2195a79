import { factsSchema, readEventSchema } from '@confer/protocol';
import * as z from 'zod';

// A fact that this version does not know loses its value. Its name stays, so that a check can point out a misspelling.
const facts = factsSchema.catchall(z.unknown().transform(() => undefined));

/** What the methods that read a session must give. */
export const readResults: Record<string, z.ZodType> = {
  'read.describe': z.object({ facts, checkpoint: z.unknown().optional() }).optional(),
  'read.events': z.array(readEventSchema),
};
