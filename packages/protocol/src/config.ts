import * as z from 'zod';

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
});
export type Config = z.infer<typeof configSchema>;
