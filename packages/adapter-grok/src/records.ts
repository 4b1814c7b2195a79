import { listOf, maybe, maybeText } from '@confer/adapter-kit';
import * as z from 'zod';

export const PATH_ARGUMENTS = ['target_file', 'file_path', 'path'];

export const blockSchema = z.object({ type: maybeText, text: maybeText });
type Block = z.infer<typeof blockSchema>;

const resultSchema = z.object({ content: maybe(blockSchema), path: maybeText, newText: maybeText });

const updateSchema = z.object({
  sessionUpdate: z.string(),
  /** One block in a message chunk, and a list in a tool's update. */
  content: z.union([blockSchema, listOf(resultSchema)]).optional(),
  toolCallId: maybeText,
  title: maybeText,
  status: maybeText,
  rawInput: z.unknown().optional(),
  rawOutput: maybe(z.looseObject({ truncated: maybe(z.boolean()) })),
  target_prompt_index: maybe(z.number()),
  summary_preview: maybeText,
  _meta: maybe(
    z.object({
      promptIndex: maybe(z.number()),
      hostTurn: maybe(z.boolean()),
      modelId: maybeText,
      'x.ai/tool': maybe(z.object({ name: maybeText })),
    }),
  ),
});
export type Update = z.infer<typeof updateSchema>;

const paramsSchema = z.object({
  update: updateSchema,
  _meta: maybe(z.object({ agentTimestampMs: maybe(z.number()) })),
});

export interface GrokRecord {
  update: Update;
  timeMs: number | undefined;
}

/** Old files hold the bare `params` on each line. */
export const recordSchema: z.ZodType<GrokRecord> = z.union([
  z.object({ timestamp: maybe(z.number()), params: paramsSchema }).transform(({ timestamp, params }) => ({
    update: params.update,
    timeMs: params._meta?.agentTimestampMs ?? (timestamp && timestamp * 1000),
  })),
  paramsSchema.transform(({ update, _meta }) => ({ update, timeMs: _meta?.agentTimestampMs })),
]);

export function blockText({ type, text = '' }: Block): string {
  return type === 'image' ? '[image]\n' : text;
}
