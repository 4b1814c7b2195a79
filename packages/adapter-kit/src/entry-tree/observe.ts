import * as z from 'zod';
import { blocksOf, maybe, maybeText } from '../loose.js';
import type { Observation } from '../run.js';

const lineSchema = z.object({
  type: maybeText,
  id: maybeText,
  message: maybe(
    z.object({ role: maybeText, content: blocksOf(z.object({ text: maybeText })), errorMessage: maybeText }),
  ),
});

/** Reads the events of `--mode json`, which open with the session's header. */
export function observeEntryTree(line: Record<string, unknown>): Observation | undefined {
  const { type, id, message } = lineSchema.parse(line);
  if (type === 'session') return { nativeId: id };
  if (type !== 'message_end' || message?.role !== 'assistant') return undefined;
  return { reply: message.content.flatMap(({ text }) => text ?? []).join('\n\n'), error: message.errorMessage ?? null };
}
