import {
  asDetail,
  type Description,
  type Facts,
  firstPromptIn,
  isoTime,
  jsonText,
  listOf,
  maybeFlag,
  maybeNumber,
  maybeText,
  placeEvents,
  type ReadEvent,
  stoppedBy,
  toolCall,
  usageEvents,
} from '@confer/adapter-kit';
import { readDatabase, rowsInOrder, safeText, sizeOf } from '@confer/adapter-kit/sqlite';
import * as z from 'zod';
import type { CrushSource } from './list.js';

const COLUMNS = { text: ['role', 'parts', 'model'], numbers: ['created_at', 'is_summary_message'] };
const PLACEHOLDER_TITLE = /^(New|Untitled|New Agent) Session$/;
/** Less than this is what subtracting costs leaves over. */
const LEAST_COST = 1e-9;

const partSchema = z.object({
  type: z.string(),
  data: z.object({
    text: maybeText,
    thinking: maybeText,
    id: maybeText,
    name: maybeText,
    input: z.unknown().optional(),
    tool_call_id: maybeText,
    content: maybeText,
    is_error: maybeFlag,
    reason: maybeText,
    message: maybeText,
    details: maybeText,
    MIMEType: maybeText,
    Path: maybeText,
  }),
});

const rowSchema = z.object({
  rowid: z.number(),
  role: maybeText,
  parts: jsonText(listOf(partSchema)),
  model: maybeText,
  created_at: maybeNumber,
  is_summary_message: maybeNumber,
});

export function describe(source: CrushSource): Description {
  const { title = '', parent_session_id: parentId, created_at: created, updated_at: updated } = source.session;
  return {
    facts: {
      cwd: source.cwd,
      title: PLACEHOLDER_TITLE.test(title) ? undefined : title,
      bytes: sizeOf(readDatabase(source.path), 'messages', 'parts', { session_id: source.id }),
      firstPrompt: firstPromptIn(conversationOf(source)),
      stopped: failureOf(source),
      createdAt: timeOf(created),
      updatedAt: timeOf(updated),
      parent: parentId ? { id: parentId, relation: 'subagent' } : undefined,
    },
  };
}

export function* events(source: CrushSource): Generator<ReadEvent> {
  const { id, path, session } = source;
  let model: string | undefined;
  for (const event of conversationOf(source)) {
    if (event.type === 'settings') model = event.model || model;
    yield event;
  }
  // The token counts are only the last call's. The cost is a total, to which Crush adds that of each sub-agent.
  const [subagents] = readDatabase(path)('SELECT total(cost) AS cost FROM sessions WHERE parent_session_id = ?', [id]);
  const cost = (session.cost ?? 0) - Number(subagents?.cost);
  if (cost > LEAST_COST) yield* usageEvents({ id, model, cost, isTotal: true });
}

function failureOf({ id, path }: CrushSource): Facts['stopped'] {
  const sql = `SELECT ${safeText('parts')} AS parts FROM messages WHERE session_id = ? ORDER BY rowid DESC LIMIT 1`;
  const end = rowSchema.shape.parts.parse(readDatabase(path)(sql, [id])[0]?.parts)?.at(-1)?.data;
  return end?.reason === 'error' ? stoppedBy([end.message, end.details].filter(Boolean).join(': ')) : undefined;
}

function timeOf(seconds: number | undefined): string | undefined {
  return isoTime(seconds && seconds * 1000);
}

function* conversationOf({ id, path }: CrushSource): Generator<ReadEvent> {
  for (const stored of rowsInOrder(readDatabase(path), 'messages', COLUMNS, { session_id: id })) {
    const { rowid, role, parts, model, created_at: created, is_summary_message: isSummary } = rowSchema.parse(stored);
    if (!parts) {
      yield { type: 'skipped', reason: 'corrupt' };
      continue;
    }
    const said = parts.flatMap((part) => partEvents(role === 'user' ? role : 'assistant', part));
    const place = { timestamp: timeOf(created), location: { path, row: String(rowid) } };
    yield { type: 'settings', model };
    yield* placeEvents(isSummary ? asDetail('compaction', said) : said, place);
  }
}

function partEvents(role: 'user' | 'assistant', { type, data }: z.infer<typeof partSchema>): ReadEvent[] {
  switch (type) {
    case 'text':
      return [{ type, role, text: data.text ?? '' }];
    case 'reasoning':
      return [{ type, text: data.thinking ?? '' }];
    case 'image_url':
    case 'binary': {
      const isImage = type === 'image_url' || data.MIMEType?.startsWith('image/');
      return [{ type: 'text', role, text: isImage ? '[image]' : `[file: ${data.Path ?? data.MIMEType}]` }];
    }
    case 'tool_call':
      return [toolCall(data.name, data.input, { callId: data.id })];
    case 'tool_result':
      return [{ type, callId: data.tool_call_id, isError: data.is_error, text: data.content ?? '' }];
    case 'finish':
      return [];
    default:
      return [{ type: 'unknown', recordType: `part/${type}` }];
  }
}
