import * as z from 'zod';
import { selectionSchema } from './selection.js';

const directories = z.array(
  z
    .string()
    .regex(/^(~$|~?\/|[a-z]:[\\/])/i, 'must be an absolute path, or start with ~/')
    .describe('directory'),
);

/** The content of `config.json`. Each description is what `confer config list` shows. */
export const configSchema = z.strictObject({
  keep: z.boolean().default(true).describe("Keep synced conversations after the agent's files are gone"),
  exclude: directories.default([]).describe('Directories whose sessions are never stored'),
  roots: z.record(z.string(), directories).default({}).describe('Further folders to read, as roots.<agent>'),
  ask: z
    .strictObject({
      enabled: z.boolean().default(true).describe('Allow vrefer --ask to run an agent'),
      agent: z.string().optional().describe('The agent that answers when --with is not given'),
      maxTokens: z.int().min(1).default(1_000_000).describe('The longest transcript that is sent whole'),
      summary: z
        .strictObject({
          enabled: z.boolean().default(false).describe('Summarize the transcript before answering'),
          agent: z.string().optional().describe('The agent that summarizes'),
          model: selectionSchema.optional().describe('Its model'),
          effort: selectionSchema.optional().describe('Its effort'),
        })
        .prefault({}),
    })
    .prefault({}),
});
export type Config = z.infer<typeof configSchema>;
