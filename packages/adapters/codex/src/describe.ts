import { type Description, describeTail, firstPrompt, isoTime, lastTimestamp } from '@confer/adapter-kit';
import * as z from 'zod';
import { formatOf } from './events.js';
import { describeJsonRollout } from './json-rollout.js';
import { lineageOf } from './lineage.js';
import type { CodexSource } from './list.js';
import { type Header, parentOf, readHeader, textOf } from './records.js';
import { isJsonRollout } from './rollouts.js';
import { messageIn } from './screen-events.js';
import { initialState } from './state.js';

const CWD_IN_CONTEXT = /^<environment_context>[\s\S]*?(?:<cwd>|Current working directory: )([^<\n]+)/;

const messageSchema = z.object({ message: z.string() });
const TAIL = {
  failure: {
    marker: '"error"',
    schema: z
      .object({
        type: z.literal('event_msg'),
        payload: z.union([
          messageSchema.extend({ type: z.literal('error') }),
          z.object({ type: z.literal('task_complete'), error: messageSchema }).transform(({ error }) => error),
        ]),
      })
      .transform(({ payload }) => payload.message),
  },
  progress: z.object({
    type: z.literal('response_item'),
    payload: z.union([z.object({ role: z.literal('assistant') }), z.object({ call_id: z.string() })]),
  }),
};

export async function describe(source: CodexSource): Promise<Description> {
  if (isJsonRollout(source.path)) return describeJsonRollout(source);
  const { parts, header: newest } = await lineageOf(source);
  // A rewind's header does not repeat where the thread came from, so its first file is asked.
  const headers = await Promise.all(parts.map(({ path }) => readHeader(path)));
  const header = headers.find((candidate) => candidate?.id === source.id) ?? newest;

  let cwd = header?.cwd;
  let prompt: string | undefined;
  for (const { path } of parts) {
    if (prompt) break;
    const opening = await readOpening(path, newest);
    prompt = opening.prompt;
    cwd ??= opening.cwd;
  }
  return {
    facts: {
      ...(await describeTail(source.path, TAIL)),
      branch: newest?.git?.branch,
      cwd,
      name: source.name,
      title: header?.agent_path?.split('/').at(-1),
      firstPrompt: prompt,
      createdAt: isoTime(header?.timestamp),
      updatedAt: await lastTimestamp(source.path),
      archived: source.archived,
      parent: header && parentOf(header),
    },
  };
}

/** The prompt is looked for in the text events first, as the response items also hold what was injected. */
async function readOpening(path: string, header: Header | undefined): Promise<{ prompt?: string; cwd?: string }> {
  const format = formatOf(header);
  const eventsOnly = { ...format, initialState: () => ({ ...initialState(), hasTextEvents: true }) };
  let cwd: string | undefined;
  let hasTextEvents = false;
  const prompt = await firstPrompt(path, eventsOnly, ({ type, payload }) => {
    // The first generation names its directory only to the model.
    cwd ??= CWD_IN_CONTEXT.exec(textOf(payload.content))?.[1];
    hasTextEvents ||= type === 'event_msg' && messageIn(payload) !== undefined;
  });
  if (prompt || hasTextEvents) return { prompt, cwd };
  return { prompt: await firstPrompt(path, format), cwd };
}
