import * as z from 'zod';
import { defaultConfig } from './default-config.js';
import { limitsSchema } from './limits.js';
import { selectionSchema } from './selection.js';

const { keep, ask, spawn } = defaultConfig;
const limits = limitsSchema.shape;
const directories = z.array(
  z
    .string()
    .regex(/^(~$|~?\/|[a-z]:[\\/])/i, 'must be an absolute path, or start with ~/')
    .describe('directory'),
);

/** The content of `config.json`. Each description is what `confer config list` shows. */
export const configSchema = z.strictObject({
  keep: z.boolean().default(keep).describe("Keep synced conversations after the agent's files are gone"),
  exclude: directories.default([]).describe('Directories whose sessions are never stored'),
  roots: z.record(z.string(), directories).default({}).describe('Further folders to read, as roots.<agent>'),
  ask: z
    .strictObject({
      enabled: z.boolean().default(ask.enabled).describe('Allow vrefer --ask to run an agent'),
      agent: z.string().optional().describe('The agent that answers when --with is not given'),
      maxTokens: z.int().min(1).default(ask.maxTokens).describe('The longest transcript that is sent whole'),
      summary: z
        .strictObject({
          enabled: z.boolean().default(ask.summary.enabled).describe('Summarize the transcript before answering'),
          agent: z.string().optional().describe('The agent that summarizes'),
          model: selectionSchema.optional().describe('Its model'),
          effort: selectionSchema.optional().describe('Its effort'),
        })
        .prefault({}),
    })
    .prefault({}),
  spawn: z
    .strictObject({
      maxDepth: limits.maxDepth.default(spawn.maxDepth),
      maxChildren: limits.maxChildren.default(spawn.maxChildren),
      maxRounds: limits.maxRounds.default(spawn.maxRounds),
      maxTurns: limits.maxTurns.default(spawn.maxTurns),
      turnTimeout: limits.turnTimeout.default(spawn.turnTimeout),
    })
    .prefault({}),
});
export type Config = z.infer<typeof configSchema>;
