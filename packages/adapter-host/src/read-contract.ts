import { factsSchema, readEventSchema } from '@confer/protocol';
import * as z from 'zod';

/** What the methods that read a session must give. */
export const readResults: Record<string, z.ZodType> = {
  'read.describe': z.object({ facts: factsSchema, checkpoint: z.unknown().optional() }).optional(),
  'read.events': z.array(readEventSchema),
};
