import { statSync } from 'node:fs';
import {
  asDetail,
  blockEvents,
  countsIn,
  type Description,
  type Facts,
  firstPromptIn,
  isoTime,
  lessOf,
  listOf,
  maybe,
  maybeNumber,
  maybeText,
  messageBlocks,
  placeEvents,
  type ReadEvent,
  readDocument,
  readJsonFile,
  usageEvents,
} from '@confer/adapter-kit';
import * as z from 'zod';
import type { ClineSource } from './list.js';

const PROMPT_WRAPPER = /^\s*<user_(input|command)\b[^>]*>([\s\S]*)<\/user_\1>\s*$/;
const REMINDER = '[SYSTEM]';

const messageSchema = z.object({
  id: maybeText,
  role: z.string(),
  ts: maybeNumber,
  content: messageBlocks,
  modelInfo: maybe(z.object({ id: maybeText })),
  metrics: z.unknown().optional(),
  metadata: maybe(z.object({ userRunSpan: maybeNumber })),
});
type Message = z.infer<typeof messageSchema>;

const conversationSchema = z.object({ updated_at: maybeText, messages: listOf(messageSchema) });

const factsSchema = z.object({
  cwd: maybeText,
  started_at: maybeText,
  metadata: maybe(
    z.object({
      title: maybeText,
      git: maybe(z.object({ branch: maybeText })),
      fork: maybe(z.object({ forkedFromSessionId: maybeText })),
    }),
  ),
});

export function describe({ path, factsFile, parentId }: ClineSource): Description {
  const { messages, updated_at: savedAt } = readDocument(path, conversationSchema);
  const saved = readJsonFile(factsFile, factsSchema);
  const prompt = firstPromptIn(eventsIn(path, messages));
  const facts: Facts = {
    bytes: statSync(path).size,
    cwd: saved?.cwd,
    branch: saved?.metadata?.git?.branch,
    firstPrompt: prompt,
    createdAt: isoTime(messages[0]?.ts),
    updatedAt: isoTime(messages.at(-1)?.ts ?? savedAt),
  };
  if (parentId) return { facts: { ...facts, parent: { id: parentId, relation: 'subagent' } } };

  const { title, fork } = saved?.metadata ?? {};
  // Until it is renamed, the title is the first prompt, cut where a secret may no longer be recognised.
  if (title && !prompt?.startsWith(title.replace(/(\.\.\.|…)?( \(fork\))*$/, ''))) facts.title = title;
  if (fork) facts.parent = { id: fork.forkedFromSessionId, relation: 'fork' };
  facts.createdAt = isoTime(saved?.started_at) ?? facts.createdAt;
  return { facts };
}

export function events({ path }: ClineSource): Iterable<ReadEvent> {
  return eventsIn(path, readDocument(path, conversationSchema).messages);
}

function* eventsIn(path: string, messages: Message[]): Generator<ReadEvent> {
  for (const message of messages) {
    const place = { timestamp: isoTime(message.ts), location: { path, row: message.id } };
    yield* placeEvents(eventsOf(message), place);
  }
}

function eventsOf(message: Message): ReadEvent[] {
  const { role, content, modelInfo, metadata } = message;
  if (role === 'assistant') {
    const said = content.flatMap((block) => blockEvents(role, block));
    return [{ type: 'settings', model: modelInfo?.id }, ...usageOf(message), ...said];
  }
  if (role !== 'user') return [{ type: 'unknown', recordType: `message/${role}` }];
  const said = content.flatMap((block) =>
    blockEvents(role, { ...block, text: block.text?.replace(PROMPT_WRAPPER, '$2') }),
  );
  const isReminder = metadata?.userRunSpan === 0 && content[0]?.text?.startsWith(REMINDER);
  return isReminder ? asDetail('context', said) : said;
}

/** cline leaves reasoning out of its output count, and does not save it apart. */
function usageOf({ id, ts, modelInfo, metrics }: Message): ReadEvent[] {
  const count = countsIn(metrics);
  return usageEvents({
    id: id && `${id}:${ts}`,
    model: modelInfo?.id,
    input: lessOf(count('inputTokens'), count('cacheWriteTokens')),
    cached: count('cacheReadTokens'),
    cacheWrite: count('cacheWriteTokens'),
    output: count('outputTokens'),
    cost: count('cost'),
  });
}
