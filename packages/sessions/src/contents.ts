// A session at a glance: a row for each prompt, or for each tool call.
import { nextOffsetOf, oneLine, type Page, pathFrom, shorten, tail } from '@confer/host';
import type { CallList, ContentsInput, PromptList, Transcript } from '@confer/protocol';
import { callsOf, requestIn } from '@confer/protocol/internal';
import type { Context } from './context.js';
import { streamSession } from './operations.js';

const MAX_PROMPT_CHARACTERS = 200;
const MAX_SUBJECT_CHARACTERS = 300;
const MAX_FAILURE_CHARACTERS = 120;

type Prompt = PromptList['prompts'][number];
type Call = CallList['calls'][number];

export async function listPrompts(context: Context, { offset, limit, ...input }: ContentsInput): Promise<PromptList> {
  const { messages, ...session } = await streamSession(context, { ...input, tools: true });
  const { rows, nextOffset } = await takePage(promptsIn(messages, session.cwd), { offset, limit });
  return { ...session, prompts: rows, nextOffset };
}

export async function listCalls(context: Context, { offset, limit, ...input }: ContentsInput): Promise<CallList> {
  const { messages, ...session } = await streamSession(context, { ...input, tools: true });
  const { rows, nextOffset } = await takePage(callsIn(messages, session.cwd), { offset, limit });
  return { ...session, calls: rows, nextOffset };
}

async function* promptsIn(messages: Transcript['messages'], cwd: string | null): AsyncGenerator<Prompt> {
  let open: Prompt | undefined;
  for await (const message of messages) {
    const { index, role, timestamp, text } = message;
    if (role === 'user') {
      if (open) yield open;
      open = { index, timestamp, text: shorten(oneLine(requestIn(text)), MAX_PROMPT_CHARACTERS), changedFiles: [] };
    } else if (open) {
      const files = callsOf(message).flatMap(({ changedFiles }) => changedFiles);
      open.changedFiles = [...new Set(files.map((file) => pathFrom(cwd, file)))];
    }
  }
  if (open) yield open;
}

async function* callsIn(messages: Transcript['messages'], cwd: string | null): AsyncGenerator<Call> {
  for await (const message of messages) {
    for (const [ordinal, { subject, failure, ...call }] of callsOf(message).entries()) {
      const files = call.changedFiles.map((file) => pathFrom(cwd, file));
      yield {
        index: message.index,
        ordinal,
        ...call,
        subject: shorten(oneLine(files.join(', ') || pathFrom(cwd, subject)), MAX_SUBJECT_CHARACTERS),
        failure: failure && tail(oneLine(failure), MAX_FAILURE_CHARACTERS),
      };
    }
  }
}

async function takePage<Row>(all: AsyncIterable<Row>, page: Page): Promise<{ rows: Row[]; nextOffset: number | null }> {
  const { offset = 0, limit = Infinity } = page;
  const rows: Row[] = [];
  let seen = 0;
  for await (const row of all) {
    seen++;
    if (seen > offset + limit) break;
    // A copy, since a cut text would keep the whole of its original in memory.
    if (seen > offset) rows.push(structuredClone(row));
  }
  return { rows, nextOffset: nextOffsetOf(page, seen) };
}
