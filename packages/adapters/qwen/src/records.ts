import { maybe, maybeText, messageParts } from '@confer/adapter-kit';
import * as z from 'zod';

const telemetrySchema = z.looseObject({ 'event.name': maybeText, model: maybeText, subagent_name: maybeText });

export const recordSchema = z.object({
  type: z.string(),
  subtype: maybeText,
  uuid: maybeText,
  parentUuid: maybe(z.string().nullable()),
  timestamp: maybeText,
  cwd: maybeText,
  provenance: maybeText,
  model: maybeText,
  forkedFrom: maybe(z.object({ sessionId: maybeText })),
  message: maybe(z.object({ parts: messageParts })),
  usageMetadata: z.unknown().optional(),
  systemPayload: maybe(
    z.object({
      phase: maybeText,
      rawCommand: maybeText,
      compressedHistory: maybe(z.array(z.object({ parts: messageParts }))),
      uiEvent: maybe(telemetrySchema),
    }),
  ),
});
export type QwenRecord = z.infer<typeof recordSchema>;

export const titleSchema = z.object({ systemPayload: z.object({ customTitle: z.string(), titleSource: maybeText }) });

const errorSchema = z.object({ 'event.name': z.literal('qwen-code.api_error'), error_message: z.string() });

export const TAIL = {
  failure: {
    marker: 'api_error"',
    schema: z
      .object({ systemPayload: z.object({ uiEvent: errorSchema }) })
      .transform(({ systemPayload }) => systemPayload.uiEvent.error_message),
  },
  progress: z.object({ type: z.literal('assistant') }),
  branch: { marker: 'Branch"', schema: z.object({ gitBranch: z.string() }).transform(({ gitBranch }) => gitBranch) },
};

/** The `.meta.json` beside a sub-agent's file. */
export const subagentSchema = z.object({
  description: maybeText,
  persistedCliFlags: maybe(z.object({ model: maybeText })),
});

export type State = {
  /** The latest prompt, while it may yet turn out to be a built-in command. */
  possibleCommand: { uuid: string; hash: number } | null;
  /** The ids of the prompts that did, until they are decoded. */
  commands: string[];
  /** Whether the file has telemetry, which then has all of its calls. */
  hasTelemetry: boolean;
};
