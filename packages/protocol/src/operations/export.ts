import * as z from 'zod';
import { readInputSchema } from './read.js';

export const exportInputSchema = readInputSchema.extend({ format: z.enum(['markdown', 'json', 'html']) });
export type ExportInput = z.infer<typeof exportInputSchema>;

export interface Export {
  warnings: string[];
  /** The document, in pieces. */
  content: AsyncIterable<string>;
}
