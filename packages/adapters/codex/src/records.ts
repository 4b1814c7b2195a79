import {
  blocksOf,
  type Facts,
  listOf,
  maybe,
  maybeNumber,
  maybeText,
  type ReadEvent,
  readRecords,
} from '@confer/adapter-kit';
import * as z from 'zod';

/** A `skill` or `mention` part repeats a name that is in the text. */
const KNOWN_PART = /^(((input|output|local)_)?(text|image|audio)|skill|mention|encrypted_content)$/i;

const anything = z.unknown().optional();

export const partsSchema = blocksOf(z.object({ type: maybeText, text: maybeText }));
export interface Part {
  type?: string;
  text?: string;
}

const itemSchema = z.object({
  type: maybeText,
  text: maybeText,
  user_facing_hint: maybeText,
  content: partsSchema,
  source: maybeText,
  command: anything,
  aggregated_output: maybeText,
});
export type Item = z.infer<typeof itemSchema>;

export const payloadSchema = z.object({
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
  turn_id: maybeText,
  turnId: maybeText,
  goal: maybe(z.object({ objective: maybeText, status: maybeText })),
  user_facing_hint: maybeText,
  num_turns: maybeNumber,
  id: maybeText,
  response_id: maybeText,
  info: anything,
  usage: anything,
  thread_token_usage: anything,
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
  git: maybe(z.object({ branch: maybeText })),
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

export function parentOf({ source, thread_source, parent_thread_id, forked_from_id }: Header): Facts['parent'] {
  const subagent = typeof source === 'object' ? source.subagent : undefined;
  const spawnedBy =
    parent_thread_id ?? (typeof subagent === 'object' ? subagent.thread_spawn?.parent_thread_id : undefined);
  if (spawnedBy || subagent || source === 'subagent' || thread_source === 'subagent') {
    return { id: spawnedBy ?? forked_from_id, relation: 'subagent' };
  }
  return forked_from_id ? { id: forked_from_id, relation: 'fork' } : undefined;
}

export function unknownParts(parts: Part[]): ReadEvent[] {
  return parts.flatMap(({ type = 'text' }) =>
    KNOWN_PART.test(type) ? [] : { type: 'unknown', recordType: `content/${type}` },
  );
}

export function textOf(parts: Part[]): string {
  return parts.flatMap(({ type, text }) => (type?.endsWith('image') ? '[image]' : (text ?? []))).join('\n');
}
