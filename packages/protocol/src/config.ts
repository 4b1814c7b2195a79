import * as z from 'zod';
import { defaultConfig } from './default-config.js';
import { checksSchema, limitsSchema } from './limits.js';
import { listenSchema } from './operations/flow-sessions.js';
import { machineSchema } from './operations/push.js';
import { selectionSchema } from './selection.js';

const { keep, ask, spawn, mcp, flows } = defaultConfig;
const limits = limitsSchema.shape;
const directories = z.array(
  z
    .string()
    .regex(/^(~$|~?\/|~\\|\\\\|[a-z]:[\\/])/i, 'must be an absolute path, or start with ~/')
    .describe('directory'),
);

/** An Ed25519 key is 32 bytes. A private one often comes with its public half appended. */
function keySchema(half: 'private' | 'public'): z.ZodString {
  const key = half === 'private' ? '[\\w+/]{43}(=|[\\w+/]{43}==)' : '[\\w+/]{43}=';
  const message = `must be <subscriber id>|<key id>|<Ed25519 ${half} key in base64>; the key id may be left out`;
  return z.string().regex(new RegExp(`^([\\w.:/@+-]+\\|){1,2}${key}$`), message);
}

/** The content of `config.json`. Each description is what `confer config list` shows. */
export const configSchema = z.strictObject({
  keep: z.boolean().default(keep).describe("Keep synced conversations after the agent's files are gone"),
  exclude: directories.default([]).describe('Directories whose sessions are never stored'),
  roots: z.record(z.string(), directories).default({}).describe('Further folders to read, as roots.<agent>'),
  adapters: z
    .array(
      z
        .string()
        .regex(/^(~?\/|~\\|\\\\|[a-z]:[\\/]|(@[\w.-]+\/)?\w[\w.-]*$)/i, 'must be an absolute path, or a package name'),
    )
    .default([])
    .describe('Third-party adapters, which `confer adapter` manages'),
  machine: machineSchema.optional().describe('What a server calls this machine; its host name by default'),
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
      check: checksSchema
        .optional()
        .describe('Shell commands that spawned work must pass, unless --check names others'),
      checkTimeout: limits.checkTimeout,
    })
    .prefault({}),
  mcp: z
    .strictObject({
      allowCommands: z
        .boolean()
        .default(mcp.allowCommands)
        .describe('Let MCP tools take setup, check and allow, which run and permit shell commands'),
      askTimeout: z.int().min(1).max(86_400).default(mcp.askTimeout).describe('How many seconds sessions_ask may take'),
    })
    .prefault({}),
  flows: z
    .strictObject({
      folders: directories.default([]).describe('Folders of flow definitions'),
      scriptFolders: directories.optional().describe('Folders of published flows whose scripts may run'),
      allowedOrigins: z
        .array(z.url({ protocol: /^https?$/ }))
        .default([])
        .describe("Origins other than the participant's that forms may be on"),
      listen: listenSchema.optional().describe('Where the receiver listens; 127.0.0.1:3001, or else any free port'),
      validation: z
        .enum(['enforce', 'advisory', 'off'])
        .default(flows.validation)
        .describe('Whether a failed check fails the run, only warns, or is not made'),
      signingKey: keySchema('private').optional().describe('Signs Beckn requests: subscriber|key id|private key'),
      trustedKeys: z
        .array(keySchema('public'))
        .default([])
        .describe('Verify Beckn callbacks: subscriber|key id|public key'),
    })
    .prefault({}),
});
export type Config = z.infer<typeof configSchema>;
