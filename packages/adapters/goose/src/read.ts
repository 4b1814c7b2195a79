import {
  asDetail,
  type Description,
  firstPromptIn,
  isoTime,
  jsonText,
  listOf,
  maybe,
  maybeFlag,
  maybeNumber,
  maybeText,
  outputText,
  placeEvents,
  plainText,
  type ReadEvent,
  toolCall,
} from '@confer/adapter-kit';
import { readDatabase, rowsInOrder, sizeOf } from '@confer/adapter-kit/sqlite';
import * as z from 'zod';
import type { GooseSource } from './list.js';
import { usageOf } from './usage.js';

const COLUMNS = { text: ['role', 'content_json', 'metadata_json'], numbers: ['created_timestamp'] };
const PLACEHOLDER_NAME = /^(CLI Session|New (Chat|session)( \d+)?|Delegated task)?$/i;
const SUBAGENT_PREAMBLE = /^Subagent ID: \S+\s+/;
const BOOKKEEPING = [
  'actionRequired',
  'toolConfirmationRequest',
  'systemNotification',
  'conversationCompacted',
  'redactedThinking',
];

const anything = z.unknown().optional();
const blockSchema = z.object({
  type: z.string(),
  id: maybeText,
  text: maybeText,
  thinking: maybeText,
  toolCall: maybe(z.object({ value: maybe(z.object({ name: maybeText, arguments: anything })) })),
  toolResult: maybe(z.object({ value: anything, error: anything })),
});
const resultSchema = z.object({ content: z.array(z.unknown()), isError: maybeFlag });

const rowSchema = z.object({
  rowid: z.number(),
  role: z.enum(['user', 'assistant']).catch('assistant'),
  created_timestamp: maybeNumber,
  content_json: jsonText(listOf(blockSchema)),
  metadata_json: jsonText(
    z.object({
      userVisible: maybeFlag,
      agentVisible: maybeFlag,
      turnContext: maybeFlag,
      inference: maybe(z.object({ requestedModel: maybeText })),
    }),
  ),
});
type Row = z.infer<typeof rowSchema>;

export function describe(source: GooseSource): Description {
  const { session } = source;
  const name = session.name || session.description || '';
  const isSubagent = session.session_type === 'sub_agent';
  const parent = { id: session.parent_session_id, relation: isSubagent ? 'subagent' : 'fork' } as const;
  return {
    facts: {
      cwd: session.working_dir,
      name: session.user_set_name ? name : undefined,
      title: PLACEHOLDER_NAME.test(name) ? undefined : name,
      bytes: sizeOf(readDatabase(source.path), 'messages', 'content_json', { session_id: source.id }),
      firstPrompt: firstPromptIn(conversationOf(source)),
      createdAt: utcTime(session.created_at),
      updatedAt: utcTime(session.updated_at),
      archived: Boolean(session.archived_at),
      parent: isSubagent || parent.id ? parent : undefined,
    },
  };
}

export function* events(source: GooseSource): Generator<ReadEvent> {
  yield* conversationOf(source);
  yield* usageOf(readDatabase(source.path), source.id);
}

/** SQLite's own times are in UTC, and do not say so. */
function utcTime(text: string | undefined): string | undefined {
  return isoTime(text?.replace(/^(\S+) ([\d:.]+)$/, '$1T$2Z'));
}

function* conversationOf(source: GooseSource): Generator<ReadEvent> {
  let followsCommand = false;
  for (const stored of rowsInOrder(readDatabase(source.path), 'messages', COLUMNS, { session_id: source.id })) {
    const row = rowSchema.parse(stored);
    const { rowid, role, content_json: blocks, metadata_json: metadata, created_timestamp: seconds } = row;
    if (!blocks) {
      yield { type: 'skipped', reason: 'corrupt' };
      continue;
    }
    let decoded = blocks.flatMap((block) => blockEvents(role, block));
    // A built-in command and its answer are hidden from the model. So are compacted turns, but a model answered those.
    const isHidden = metadata?.agentVisible === false;
    const isCommand: boolean = role === 'user' && isHidden && /^\/[\w-]+(\s|$)/.test(blocks[0]?.text ?? '');
    const isAnswer = role === 'assistant' && isHidden && followsCommand && !metadata.inference;
    if (metadata?.userVisible === false) decoded = asDetail(isSummary(row) ? 'compaction' : 'context', decoded);
    else if (isCommand || isAnswer) decoded = asDetail('command', decoded);
    followsCommand = isCommand;

    yield { type: 'settings', model: metadata?.inference?.requestedModel };
    const timestamp = isoTime(seconds && seconds * 1000);
    yield* placeEvents(decoded, { timestamp, location: { path: source.path, row: String(rowid) } });
  }
}

function isSummary({ role, metadata_json: metadata }: Row): boolean {
  return role === 'user' && !metadata?.turnContext;
}

function blockEvents(role: Row['role'], block: z.infer<typeof blockSchema>): ReadEvent[] {
  const { type, id: callId, text = '' } = block;
  switch (type) {
    case 'text':
      return [{ type, role, text: text.replace(SUBAGENT_PREAMBLE, '') }];
    case 'image':
      return [{ type: 'text', role, text: '[image]' }];
    case 'thinking':
    case 'reasoning':
      return [{ type: 'reasoning', text: block.thinking ?? text }];
    case 'toolRequest':
    case 'frontendToolRequest':
      return [toolCall(block.toolCall?.value?.name, block.toolCall?.value?.arguments, { callId })];
    case 'toolResponse': {
      const { value, error } = block.toolResult ?? {};
      if (error !== undefined) return [{ type: 'tool_result', callId, isError: true, text: plainText(error) }];
      // Older versions save the bare list of contents.
      const result = resultSchema.safeParse(value).data;
      return [{ type: 'tool_result', callId, isError: result?.isError, text: outputText(result?.content ?? value) }];
    }
    default:
      return BOOKKEEPING.includes(type) ? [] : [{ type: 'unknown', recordType: `block/${type}` }];
  }
}
