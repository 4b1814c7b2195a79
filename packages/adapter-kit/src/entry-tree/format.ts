import type { ReadEvent } from '@confer/protocol';
import * as z from 'zod';
import { toolCall } from '../events.js';
import type { LogFormat } from '../log/format.js';
import { blocksOf, maybe, maybeFlag, maybeText } from '../loose.js';
import { countsIn, sumOf, usageEvents } from '../usage.js';

const blockSchema = z.object({
  type: maybeText,
  text: maybeText,
  thinking: maybeText,
  id: maybeText,
  name: maybeText,
  arguments: z.unknown().optional(),
});
type Block = z.infer<typeof blockSchema>;

const contentSchema = blocksOf(blockSchema);

const messageSchema = z.object({
  role: z.string(),
  content: contentSchema,
  model: maybeText,
  toolCallId: maybeText,
  toolName: maybeText,
  isError: maybeFlag,
  synthetic: maybeFlag,
  attribution: maybeText,
  details: z.unknown().optional(),
  command: maybeText,
  code: maybeText,
  output: maybeText,
  summary: maybeText,
  files: z.unknown().optional(),
  usage: z.unknown().optional(),
});

const entrySchema = z.object({
  type: z.string(),
  id: maybeText,
  parentId: maybe(z.string().nullable()),
  timestamp: z.unknown().optional(),
  message: maybe(messageSchema),
  summary: maybeText,
  model: maybeText,
  usage: z.unknown().optional(),
  thinkingLevel: maybeText,
  customType: maybeText,
  attribution: maybeText,
  content: contentSchema,
  details: z.unknown().optional(),
});
export type Entry = z.infer<typeof entrySchema>;

/** Where one agent departs from the shared format. */
export interface EntryTreeDialect {
  /** Further entry types that say nothing of the conversation. */
  bookkeeping?: readonly string[];
  /** Gets each entry first, with its ordinary events, and may give others in their place. */
  refine?(entry: Entry, events: ReadEvent[]): ReadEvent[] | undefined;
  /** A prompt without the agent's stock wording, as in `LogFormat`. */
  topicOf?(prompt: string): string;
}

const BOOKKEEPING = ['session', 'session_info', 'model_change', 'custom', 'label'];
const KNOWN_BLOCKS = new Set(['text', 'image', 'thinking', 'redactedThinking', 'toolCall']);

/** The format to give to `readLog`. */
export function entryTreeFormat({ bookkeeping = [], refine, topicOf }: EntryTreeDialect = {}): LogFormat<Entry, null> {
  const silent = new Set([...BOOKKEEPING, ...bookkeeping]);
  return {
    record: entrySchema,
    timestamp: (entry) => entry.timestamp,
    initialState: () => null,
    topicOf,
    usage: usageOf,
    // Version 1 files have no ids and are linear. The header's id is the session's, not an entry's.
    link: ({ type, id, parentId }) => (id && type !== 'session' ? { type: 'entry', id, parent: parentId } : undefined),
    salvage(head) {
      const parent = /"parentId":\s*"([^"]+)"/.exec(head)?.[1];
      return parent ? { type: 'lost', parent } : undefined;
    },
    decode(entry) {
      const events = silent.has(entry.type) ? [] : eventsOf(entry);
      return [...(refine?.(entry, events) ?? events), ...unknownBlocks(entry.message?.content ?? entry.content)];
    },
  };
}

/** A reply has its usage in its message; a summary or a helper's call has it on the entry. */
function usageOf(entry: Entry): ReadEvent[] {
  const { usage, model } = entry.message?.role === 'assistant' ? entry.message : entry;
  if (!usage) return [];
  const count = countsIn(usage);
  return usageEvents({
    // An entry's id is short, or absent. A fork copies it with its time.
    id: `${entry.timestamp}:${entry.id ?? count('output')}`,
    model,
    input: sumOf(count('input'), count('cacheRead')),
    cached: count('cacheRead'),
    cacheWrite: count('cacheWrite'),
    output: count('output'),
    reasoning: count('reasoning') ?? count('reasoningTokens'),
    cost: count('cost', 'total'),
  });
}

function eventsOf(entry: Entry): ReadEvent[] {
  switch (entry.type) {
    case 'message':
      return entry.message ? messageEvents(entry.message) : [{ type: 'skipped', reason: 'corrupt' }];
    case 'compaction':
    case 'branch_summary':
      return [{ type: 'compaction', text: entry.summary ?? '' }];
    case 'custom_message':
      return [{ type: 'context', text: textOf(entry.content) }];
    case 'thinking_level_change':
      return [{ type: 'settings', effort: entry.thinkingLevel }];
    default:
      return [{ type: 'unknown', recordType: entry.type }];
  }
}

function messageEvents(message: z.infer<typeof messageSchema>): ReadEvent[] {
  const { role, content } = message;
  switch (role) {
    case 'user':
      return [
        message.synthetic ? { type: 'context', text: textOf(content) } : { type: 'text', role, text: textOf(content) },
      ];
    case 'assistant':
      return [{ type: 'settings', model: message.model }, ...content.flatMap(replyEvents)];
    case 'toolResult': {
      const { toolName: name, toolCallId: callId, isError } = message;
      return [{ type: 'tool_result', text: textOf(content), name, callId, isError }];
    }
    case 'bashExecution':
      return [{ type: 'shell', text: `!${message.command ?? ''}\n${message.output ?? ''}` }];
    case 'compactionSummary':
    case 'branchSummary':
      return [{ type: 'compaction', text: message.summary ?? '' }];
    case 'custom':
    case 'hookMessage':
    case 'developer':
      return [{ type: 'context', text: textOf(content) }];
    case 'system':
      return [];
    default:
      return [{ type: 'unknown', recordType: `message/${role}` }];
  }
}

function replyEvents(block: Block): ReadEvent[] {
  if (block.type === 'toolCall') return [toolCall(block.name, block.arguments, { callId: block.id })];
  if (block.type === 'thinking') return [{ type: 'reasoning', text: block.thinking ?? '' }];
  return [{ type: 'text', role: 'assistant', text: textOf([block]) }];
}

function unknownBlocks(blocks: Block[]): ReadEvent[] {
  return blocks.flatMap(({ type = 'text' }) =>
    KNOWN_BLOCKS.has(type) ? [] : { type: 'unknown', recordType: `block/${type}` },
  );
}

function textOf(blocks: Block[]): string {
  return blocks.flatMap(({ type, text }) => (type === 'image' ? '[image]' : (text ?? []))).join('\n');
}
