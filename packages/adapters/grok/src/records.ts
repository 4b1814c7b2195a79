import { listOf, maybe, maybeFlag, maybeNumber, maybeText, type ReadEvent } from '@confer/adapter-kit';
import * as z from 'zod';

export const PATH_ARGUMENTS = ['target_file', 'file_path', 'path'];

const KNOWN_BLOCKS = new Set(['text', 'image', 'image_url', 'audio', 'resource', 'resource_link']);

export const blockSchema = z.object({
  type: maybeText,
  text: maybeText,
  name: maybeText,
  resource: maybe(z.object({ uri: maybeText })),
  _meta: maybe(z.object({ bash_command: maybeText, displayText: maybeText, displayAsCron: maybeFlag })),
});
export type Block = z.infer<typeof blockSchema>;

const resultSchema = z.object({ content: maybe(blockSchema), path: maybeText, newText: maybeText });

const updateSchema = z.object({
  sessionUpdate: z.string(),
  /** One block in a message chunk, and a list in a tool's update. */
  content: z.union([blockSchema, listOf(resultSchema)]).optional(),
  toolCallId: maybeText,
  title: maybeText,
  status: maybeText,
  rawInput: z.unknown().optional(),
  rawOutput: maybe(z.looseObject({ truncated: maybeFlag, exit_code: maybe(z.int()) })),
  target_prompt_index: maybeNumber,
  summary_preview: maybeText,
  prompt_id: maybeText,
  usage: maybe(z.looseObject({ modelUsage: maybe(z.record(z.string(), z.unknown())) })),
  _meta: maybe(
    z.object({
      promptIndex: maybeNumber,
      hostTurn: maybeFlag,
      hideFromScrollback: maybeFlag,
      modelId: maybeText,
      'x.ai/tool': maybe(z.object({ name: maybeText })),
    }),
  ),
});
export type Update = z.infer<typeof updateSchema>;

const paramsSchema = z.object({
  update: updateSchema,
  _meta: maybe(z.object({ agentTimestampMs: maybeNumber })),
});

export interface GrokRecord {
  update: Update;
  timeMs: number | undefined;
}

/** Old files hold the bare `params` on each line. */
export const recordSchema: z.ZodType<GrokRecord> = z.union([
  z.object({ timestamp: maybeNumber, params: paramsSchema }).transform(({ timestamp, params }) => ({
    update: params.update,
    timeMs: params._meta?.agentTimestampMs ?? (timestamp && timestamp * 1000),
  })),
  paramsSchema.transform(({ update, _meta }) => ({ update, timeMs: _meta?.agentTimestampMs })),
]);

export function blockText({ type, text = '', name, resource }: Block): string {
  if (type === 'image' || type === 'image_url') return '[image]\n';
  if (type === 'audio') return '[audio]\n';
  if (type === 'resource' || type === 'resource_link') return `[file: ${name ?? resource?.uri}]\n`;
  return text;
}

export function unknownBlocks(blocks: Block[]): ReadEvent[] {
  return blocks.flatMap(({ type = 'text' }) =>
    KNOWN_BLOCKS.has(type) ? [] : { type: 'unknown', recordType: `content/${type}` },
  );
}

/** The families of updates that hold neither a prompt nor a reply, and single ones. */
const SILENT_FAMILIES =
  /^(auto|compaction|hooks?|image|memory|model|plugins?|response|scheduled_task|session|subagent|task)_|_updated?$/;
const SILENT_UPDATES = new Set([
  'background_tasks',
  'diff_review',
  'feedback_request',
  'interaction_resolved',
  'last_turn_summary',
  'monitor_event',
  'pending_interaction',
  'plan',
  'reasoning_completed',
  'relay_sync_status',
  'retry_state',
  'rewind_marker',
  'tool_call_delta_chunk',
  'turn_completed',
]);

export function isBookkeeping(type: string): boolean {
  return SILENT_UPDATES.has(type) || SILENT_FAMILIES.test(type);
}
