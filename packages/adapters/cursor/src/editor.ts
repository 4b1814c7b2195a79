// The editor calls a session a composer, and a piece of a turn a bubble. Both are JSON under keys of one large table,
// which also holds the rest of the editor's state, so it is only ever asked for a range of keys.
import { join } from 'node:path';
import {
  directoryOf,
  type Facts,
  firstPromptIn,
  hashText,
  isoTime,
  jsonText,
  listOf,
  maybe,
  maybeFlag,
  maybeNumber,
  maybeText,
  parseObject,
  placeEvents,
  plainText,
  type ReadEvent,
  readJsonFile,
  toolCall,
  usageEvents,
} from '@confer/adapter-kit';
import { columnsOf, type Query, readDatabase, safeText, selection } from '@confer/adapter-kit/sqlite';
import * as z from 'zod';
import { PATH_ARGUMENTS } from './messages.js';
import type { CursorSource } from './source.js';

const COMPOSER = 'composerData:';
/** A bubble's `type`. */
const USER = 1;
const ASSISTANT = 2;
const HEADER_COLUMNS = {
  text: ['workspaceId', 'value'],
  numbers: ['createdAt', 'lastUpdatedAt', 'isArchived', 'isSubagent'],
};

const bubbleSchema = z.object({
  type: z.number(),
  text: maybeText,
  createdAt: z.unknown().optional(),
  images: listOf(z.unknown()),
  thinking: maybe(z.object({ text: maybeText })),
  modelInfo: maybe(z.object({ modelName: maybeText })),
  tokenCount: maybe(z.object({ inputTokens: maybeNumber, outputTokens: maybeNumber })),
  toolFormerData: maybe(
    z.object({
      name: z.string(),
      toolCallId: maybeText,
      status: maybeText,
      params: maybeText,
      rawArgs: maybeText,
      result: maybeText,
    }),
  ),
});
const storedBubbleSchema = jsonText(bubbleSchema);
type Bubble = z.infer<typeof bubbleSchema>;

/** What a session's header and its state both may have. */
const headSchema = z.object({
  name: maybeText,
  createdAt: maybeNumber,
  lastUpdatedAt: maybeNumber,
  isArchived: maybeFlag,
  workspaceIdentifier: maybe(z.object({ uri: z.object({ fsPath: maybeText }) })),
  subagentInfo: maybe(z.object({ parentComposerId: maybeText })),
});
const composerSchema = jsonText(
  headSchema.extend({
    modelConfig: maybe(z.object({ modelName: maybeText })),
    fullConversationHeadersOnly: listOf(z.object({ bubbleId: z.string() })),
    /** Early versions keep the bubbles here. */
    conversation: listOf(bubbleSchema),
  }),
);
const headerSchema = z.object({
  workspaceId: maybeText,
  value: jsonText(headSchema),
  createdAt: maybeNumber,
  lastUpdatedAt: maybeNumber,
  isArchived: maybeNumber,
  isSubagent: maybeNumber,
});

/** A value that is written again gets a new row, so the keys' index alone shows nearly every change. Drafts are left out. */
export function listEditor(path: string, only?: string): CursorSource[] {
  const query = readDatabase(path);
  if (columnsOf(query, 'cursorDiskKV').size === 0) return [];
  const id = `substr(composer.key, ${COMPOSER.length + 1})`;
  const bubbles = `FROM cursorDiskKV WHERE key > 'bubbleId:' || ${id} || ':' AND key < 'bubbleId:' || ${id} || ';'`;
  const hasHeaders = columnsOf(query, 'composerHeaders').size > 0;
  const header = `SELECT lastUpdatedAt || ':' || isArchived || ':' || octet_length(value) FROM composerHeaders WHERE composerId = ${id}`;
  const rows = query(
    `SELECT CAST(${id} AS BLOB) AS id, composer.rowid AS row, octet_length(composer.value) AS size,
       (SELECT count(*) || ':' || max(rowid) ${bubbles}) AS bubbles,
       (SELECT octet_length(value) FROM cursorDiskKV WHERE rowid = (SELECT max(rowid) ${bubbles})) AS lastBubble,
       CAST((${hasHeaders ? header : 'NULL'}) AS BLOB) AS header
     FROM cursorDiskKV composer WHERE composer.key BETWEEN ? AND ?
       AND (bubbles IS NOT NULL OR instr(composer.value, '"conversation":[{') > 0)`,
    only ? [COMPOSER + only, COMPOSER + only] : [COMPOSER, `${COMPOSER}~`],
  );
  return rows.map((row) => ({
    form: 'editor',
    id: String(row.id),
    path,
    fingerprint: String(hashText(JSON.stringify(row))),
  }));
}

export function describeEditor(source: CursorSource): Facts {
  const { id, path } = source;
  const query = readDatabase(path);
  const header = headerOf(query, id);
  const composer = composerSchema.parse(storedValue(query, COMPOSER + id));
  const { name, workspaceIdentifier, subagentInfo } = header?.value ?? composer ?? {};
  const parentId = (subagentInfo ?? composer?.subagentInfo)?.parentComposerId;
  const createdAt = header?.createdAt ?? composer?.createdAt;
  return {
    cwd: workspaceIdentifier?.uri.fsPath ?? workspaceDirectory(path, header?.workspaceId),
    title: name ?? composer?.name,
    firstPrompt: firstPromptIn(editorEvents(source)),
    createdAt: isoTime(createdAt),
    updatedAt: isoTime(header?.lastUpdatedAt ?? composer?.lastUpdatedAt ?? createdAt ?? lastBubbleTime(source)),
    archived: Boolean(header?.isArchived ?? composer?.isArchived),
    parent: header?.isSubagent || parentId ? { id: parentId, relation: 'subagent' } : undefined,
  };
}

export function* editorEvents({ id, path }: CursorSource): Generator<ReadEvent> {
  const query = readDatabase(path);
  const composer = composerSchema.parse(storedValue(query, COMPOSER + id));
  if (!composer) return yield { type: 'gap', message: `its entry in ${path} is damaged` };
  let model = composer.modelConfig?.modelName;

  function placed(bubble: Bubble, row?: string): ReadEvent[] {
    model = bubble.modelInfo?.modelName ?? model;
    const decoded = bubbleEvents(bubble, row, model === 'default' ? undefined : model);
    return placeEvents(decoded, { timestamp: isoTime(bubble.createdAt), location: { path, row } });
  }

  for (const bubble of composer.conversation) yield* placed(bubble);
  for (const { bubbleId } of composer.fullConversationHeadersOnly) {
    const bubble = storedBubbleSchema.parse(storedValue(query, `bubbleId:${id}:${bubbleId}`));
    if (bubble) yield* placed(bubble, bubbleId);
    else yield { type: 'skipped', reason: 'corrupt' };
  }
}

function bubbleEvents(bubble: Bubble, id: string | undefined, model: string | undefined): ReadEvent[] {
  const { type, text = '', images, thinking, tokenCount, toolFormerData: tool } = bubble;
  if (type === USER) return [{ type: 'text', role: 'user', text: [...images.map(() => '[image]'), text].join('\n') }];
  if (type !== ASSISTANT) return [{ type: 'unknown', recordType: `bubble/${type}` }];
  const decoded: ReadEvent[] = [
    { type: 'settings', model },
    ...usageEvents({ id, model, input: tokenCount?.inputTokens, output: tokenCount?.outputTokens }),
    { type: 'reasoning', text: thinking?.text ?? '' },
    { type: 'text', role: 'assistant', text },
  ];
  if (!tool) return decoded;
  const { name, toolCallId: callId, status, params, rawArgs, result = '' } = tool;
  decoded.push(toolCall(name, params || rawArgs, { callId, pathArguments: PATH_ARGUMENTS }));
  const isError = status === 'error';
  if (result || isError)
    decoded.push({ type: 'tool_result', callId, isError, text: plainText(parseObject(result) ?? result) });
  return decoded;
}

function lastBubbleTime(source: CursorSource): string | undefined {
  const times = [...editorEvents(source)].map((event) => ('text' in event ? event.timestamp : undefined));
  return times.findLast(Boolean);
}

function storedValue(query: Query, key: string): unknown {
  return query(`SELECT ${safeText('value')} AS value FROM cursorDiskKV WHERE key = ?`, [key])[0]?.value;
}

function headerOf(query: Query, id: string): z.infer<typeof headerSchema> | undefined {
  if (columnsOf(query, 'composerHeaders').size === 0) return undefined;
  const columns = selection(query, 'composerHeaders', HEADER_COLUMNS);
  return headerSchema.safeParse(query(`SELECT ${columns} FROM composerHeaders WHERE composerId = ?`, [id])[0]).data;
}

function workspaceDirectory(database: string, workspaceId: string | undefined): string | undefined {
  if (!workspaceId || !/^[\w-]+$/.test(workspaceId)) return undefined;
  const file = join(database, '..', '..', 'workspaceStorage', workspaceId, 'workspace.json');
  return directoryOf(readJsonFile(file, z.object({ folder: maybeText }))?.folder);
}
