import { basename, join } from 'node:path';
import {
  defineAdapter,
  firstPrompt,
  type LogFormat,
  lastTimestamp,
  maybeText,
  readLog,
  toolCall,
  walkFiles,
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

export default defineAdapter({
  kind: 'myagent',
  read: {
    // Raise it when the same files give other results, so that Confer reads them again.
    version: 1,
    roots: ({ home }) => [join(home, '.myagent', 'sessions')],
    async list(root) {
      const { files, problems } = walkFiles(root, { accept: (name) => name.endsWith('.jsonl') });
      return {
        sources: files.map(({ path, fingerprint }) => ({ id: basename(path, '.jsonl'), path, fingerprint })),
        problems,
      };
    },
    async describe({ path }) {
      let cwd: string | undefined;
      const prompt = await firstPrompt(path, format, (line) => {
        cwd ??= line.cwd;
      });
      return { facts: { cwd, firstPrompt: prompt, updatedAt: await lastTimestamp(path) } };
    },
    events: ({ path }, { checkpoint }) => readLog(path, format, checkpoint),
  },
});
