import * as z from 'zod';
import { warningsSchema } from '../session.js';
import { serverReportSchema } from './login.js';

export const noInputSchema = z.strictObject({});

export const syncInputSchema = z.strictObject({
  rebuild: z.boolean().optional().describe('Throw the index away first; kept conversations stay'),
});

export const syncOutputSchema = z.object({
  sessions: z.int(),
  updated: z.int(),
  excluded: z.int(),
  warnings: warningsSchema,
});
export type SyncOutput = z.infer<typeof syncOutputSchema>;

const pushedStorageSchema = z.object({ owner: z.string(), machine: z.string(), sessions: z.int(), messages: z.int() });
export type PushedStorage = z.infer<typeof pushedStorageSchema>;

export const storageOutputSchema = z.object({
  home: z.string(),
  keep: z.boolean(),
  derivedBytes: z.int(),
  durableBytes: z.int(),
  forgotten: z.int(),
  projects: z.array(
    z.object({
      cwd: z.string().nullable(),
      sessions: z.int(),
      messages: z.int(),
      characters: z.int(),
      /** Sessions with a kept copy. */
      kept: z.int(),
      /** Those of them whose original is gone. */
      onlyCopy: z.int(),
    }),
  ),
  pushed: z.array(pushedStorageSchema).optional().describe('On a server: what each machine has pushed to it'),
  warnings: warningsSchema,
});
export type StorageOutput = z.infer<typeof storageOutputSchema>;

const agentReportSchema = z.object({
  kind: z.string(),
  /** The agent's executable, where it is on PATH. */
  program: z.string().nullable(),
  roots: z.array(z.object({ path: z.string(), exists: z.boolean() })),
  sessions: z.int(),
  unreadable: z.int(),
  skippedLines: z.int(),
  unknownRecordTypes: z.record(z.string(), z.int()),
  problems: z.array(z.string()),
});
export type AgentReport = z.infer<typeof agentReportSchema>;

export const doctorOutputSchema = z.object({
  home: z.string(),
  agents: z.array(agentReportSchema),
  /** What is wrong with Confer's own files. */
  problems: z.array(z.string()),
  /** Some of those problems are damage to data that cannot simply be made again. */
  damaged: z.boolean().optional(),
  server: serverReportSchema.nullable().optional().describe('Null where this machine has none'),
});
export type DoctorOutput = z.infer<typeof doctorOutputSchema>;
