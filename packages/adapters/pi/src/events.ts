import { listOf, maybeText, type ReadEvent, type ReadOptions, readLog, type Source } from '@confer/adapter-kit';
import { type Entry, entryTreeFormat } from '@confer/adapter-kit/entry-tree';
import * as z from 'zod';

const EXPANSION = /^<(file|skill) name="([^"\n]*)"[^\n]*?>/;
/** The tools of the two example extensions that ask the user. pi has no such tool of its own. */
const ASKING_TOOLS = new Set(['question', 'questionnaire']);

const answersSchema = z.object({ answer: maybeText, answers: listOf(z.object({ label: z.string() })) });

export const format = entryTreeFormat({
  bookkeeping: ['usage', 'context_edit'],
  refine: (entry, decoded) => [
    ...decoded.flatMap((event) => (event.type === 'text' && event.role === 'user' ? typedText(event.text) : event)),
    ...answerEvents(entry),
  ],
});

export function events({ path }: Source, { checkpoint }: ReadOptions): AsyncIterable<ReadEvent> {
  return readLog(path, format, checkpoint);
}

function answerEvents({ message }: Entry): ReadEvent[] {
  if (!ASKING_TOOLS.has(message?.toolName ?? '')) return [];
  const { answer, answers = [] } = answersSchema.safeParse(message?.details).data ?? {};
  return [{ type: 'text', role: 'user', text: answer ?? answers.map(({ label }) => label).join('\n') }];
}

/** pi saves `@file` and `/skill:name` already expanded, in front of what was typed. */
function typedText(stored: string): ReadEvent[] {
  const labels: string[] = [];
  const expansions: ReadEvent[] = [];
  let text = stored;
  for (let match = EXPANSION.exec(text); match; match = EXPANSION.exec(text)) {
    const [, tag, name] = match;
    const close = text.indexOf(`</${tag}>`);
    if (close < 0) break;
    const end = close + `</${tag}>`.length;
    labels.push(tag === 'skill' ? `/skill:${name} ` : `[file: ${name}]\n`);
    expansions.push({ type: 'context', text: text.slice(0, end) });
    text = text.slice(end).trimStart();
  }
  return [{ type: 'text', role: 'user', text: labels.join('') + text }, ...expansions];
}
