// An exported transcript has no ids, times, directory, usage or, as a rule, tool output.
import { statSync } from 'node:fs';
import { join } from 'node:path';
import {
  type Facts,
  firstPrompt,
  firstPromptIn,
  isoTime,
  type Json,
  type LogFormat,
  maybe,
  maybeText,
  placeEvents,
  plainText,
  type ReadEvent,
  readJsonFile,
  readLog,
  readTextFile,
  toolCall,
} from '@confer/adapter-kit';
import * as z from 'zod';
import { contentSchema, messageEvents, PATH_ARGUMENTS, promptEvents } from './messages.js';
import type { CursorSource } from './source.js';

/** What starts each piece of a plain-text transcript. */
const MARKER = /^(user:$|assistant:$|\[Thinking\]|\[Tool call\]|\[Tool result\])/m;

const recordSchema = z.object({
  role: maybeText,
  type: maybeText,
  error: z.unknown().optional(),
  message: maybe(z.object({ content: contentSchema })),
});
const trustSchema = z.object({ workspacePath: maybeText });

const format: LogFormat<z.infer<typeof recordSchema>, null> = {
  record: recordSchema,
  timestamp: () => undefined,
  initialState: () => null,
  decode({ role, type = 'untyped', message, error }) {
    if (role) return messageEvents(role, message?.content ?? []);
    if (type !== 'turn_ended') return [{ type: 'unknown', recordType: type }];
    return error ? [{ type: 'context', text: plainText(error) }] : [];
  },
};

export async function describeTranscript(source: CursorSource): Promise<Facts> {
  const { path, form, projectFolder = '', parentId } = source;
  return {
    // The folder's name does not give the directory back, but a workspace that the CLI was trusted with names itself.
    cwd: readJsonFile(join(projectFolder, '.workspace-trusted'), trustSchema)?.workspacePath,
    bytes: statSync(path).size,
    firstPrompt: form === 'text' ? firstPromptIn(textEvents(source)) : await firstPrompt(path, format),
    updatedAt: isoTime(statSync(path).mtimeMs),
    parent: parentId ? { id: parentId, relation: 'subagent' } : undefined,
  };
}

export function transcriptEvents({ path }: CursorSource, checkpoint?: Json): AsyncIterable<ReadEvent> {
  return readLog(path, format, checkpoint);
}

export function* textEvents({ path }: CursorSource): Generator<ReadEvent> {
  const [, ...pieces] = readTextFile(path)?.replaceAll('\r\n', '\n').split(MARKER) ?? [];
  if (pieces.length === 0)
    yield { type: 'gap', message: `${path} is too large, or has no turn that Confer recognises` };
  for (let at = 0; at < pieces.length; at += 2) {
    yield* placeEvents(pieceEvents(pieces[at] ?? '', pieces[at + 1]?.trim() ?? ''), { location: { path } });
  }
}

function pieceEvents(marker: string, body: string): ReadEvent[] {
  if (marker === 'user:') return promptEvents(body);
  if (marker === 'assistant:') return [{ type: 'text', role: 'assistant', text: body }];
  // Nothing marks where the reply goes on after a thought or a tool, except a blank line.
  const [own = '', ...paragraphs] = body.split(/\n\n(?! )/);
  const reply: ReadEvent = { type: 'text', role: 'assistant', text: paragraphs.join('\n\n') };
  if (marker === '[Thinking]') return [{ type: 'reasoning', text: own }, reply];
  const [name, ...lines] = own.split('\n').map((line) => line.trim());
  if (marker === '[Tool result]') return [{ type: 'tool_result', name, text: lines.join('\n') }, reply];
  const paths = PATH_ARGUMENTS.flatMap(
    (key) => lines.find((line) => line.startsWith(`${key}: `))?.slice(key.length + 2) ?? [],
  );
  return [{ ...toolCall(name, lines.join('\n')), paths } as ReadEvent, reply];
}
