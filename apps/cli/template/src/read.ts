import {
  type Description,
  firstPrompt,
  type LogFormat,
  lastTimestamp,
  maybeText,
  type ReadEvent,
  type ReadOptions,
  readLog,
  type Source,
  toolCall,
} from '@confer/adapter-kit';
import * as z from 'zod';

/** One line of a session's file. Keep it loose: a line that does not fit counts as corrupt. */
const record = z.object({
  type: z.string(),
  timestamp: maybeText,
  cwd: maybeText,
  text: maybeText,
  name: maybeText,
  input: z.unknown().optional(),
});

const format: LogFormat<z.infer<typeof record>> = {
  record,
  timestamp: ({ timestamp }) => timestamp,
  initialState: () => null,
  decode({ type, text = '', name, input }) {
    if (type === 'user' || type === 'assistant') return [{ type: 'text', role: type, text }];
    if (type === 'tool') return [toolCall(name, input), { type: 'tool_result', text }];
    return [{ type: 'unknown', recordType: type }];
  },
};

export async function describe({ path }: Source): Promise<Description> {
  let cwd: string | undefined;
  const prompt = await firstPrompt(path, format, (line) => {
    cwd ??= line.cwd;
  });
  return { facts: { cwd, firstPrompt: prompt, updatedAt: await lastTimestamp(path) } };
}

export function events({ path }: Source, { checkpoint }: ReadOptions): AsyncIterable<ReadEvent> {
  return readLog(path, format, checkpoint);
}
