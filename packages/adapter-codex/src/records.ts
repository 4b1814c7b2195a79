import { blocksOf, listOf, maybe, maybeText, readRecords } from '@confer/adapter-kit';
import * as z from 'zod';

const anything = z.unknown().optional();
const maybeNumber = maybe(z.number());

export const partsSchema = blocksOf(z.object({ type: maybeText, text: maybeText }));
export type Part = z.infer<typeof partsSchema>[number];

const itemSchema = z.object({
  type: maybeText,
  id: maybeText,
  content: partsSchema,
  source: maybeText,
  command: anything,
  aggregated_output: maybeText,
  changes: maybe(z.record(z.string(), z.unknown())),
});

const payloadSchema = z.object({
  type: maybeText,
  role: maybeText,
  kind: maybeText,
  message: maybeText,
  content: partsSchema,
  summary: partsSchema,
  images: listOf(z.string()),
  local_images: listOf(z.string()),
  name: maybeText,
  call_id: maybeText,
  arguments: anything,
  input: anything,
  action: anything,
  output: anything,
  item: maybe(itemSchema),
  num_turns: maybeNumber,
  model: maybeText,
  effort: maybeText,
  sandbox_policy: maybe(z.object({ type: maybeText, mode: maybeText })),
  internal_chat_message_metadata_passthrough: maybe(z.object({ content_item_kinds: maybe(z.array(z.string())) })),
});
export type Payload = z.infer<typeof payloadSchema>;

const envelopeSchema = z.object({
  type: z.string(),
  timestamp: maybeText,
  ordinal: maybeNumber,
  payload: payloadSchema,
});
export type CodexRecord = z.infer<typeof envelopeSchema>;

/** The first generation has no envelope: its lines are bare response items, and get the type `bare`. */
export const recordSchema: z.ZodType<CodexRecord> = z.union([
  envelopeSchema,
  payloadSchema.transform((payload) => ({ type: 'bare', timestamp: undefined, ordinal: undefined, payload })),
]);

const headerSchema = z.object({
  id: z.string(),
  timestamp: maybeText,
  cwd: maybeText,
  forked_from_id: maybeText,
  parent_thread_id: maybeText,
  thread_source: maybeText,
  source: maybe(
    z.union([
      z.string(),
      z.object({
        subagent: maybe(
          z.union([z.string(), z.object({ thread_spawn: maybe(z.object({ parent_thread_id: maybeText })) })]),
        ),
      }),
    ]),
  ),
  agent_path: maybeText,
  subagent_history_start_ordinal: maybeNumber,
  history_base: maybe(
    z.object({ thread_id: z.string(), end_ordinal_exclusive: maybeNumber, end_byte_offset: maybeNumber }),
  ),
});
export type Header = z.infer<typeof headerSchema>;

const firstRecordSchema = z.looseObject({ type: maybeText });

/** Only the first header is the file's own: a fork's copy of its parent brings a second. */
export async function readHeader(path: string): Promise<Header | undefined> {
  for await (const record of readRecords(path, firstRecordSchema)) {
    if (record.type === undefined) return headerSchema.safeParse(record).data;
    return record.type === 'session_meta' ? headerSchema.safeParse(record.payload).data : undefined;
  }
  return undefined;
}

export function textOf(parts: Part[]): string {
  return parts.flatMap(({ type, text }) => (type?.endsWith('image') ? '[image]' : (text ?? []))).join('\n');
}
