import type { FoldedMessage } from '@confer/adapter-kit';
import { ConferError, type ContentOptions, type Detail } from '@confer/protocol';
import type { Entry } from '../catalog/entry.js';
import type { Context } from '../context.js';
import { describeLosses, type Losses } from './losses.js';
import { resumePoint, storedMessages } from './stored.js';

/** A session's current messages, from wherever they are cheapest to get. */
export interface Conversation {
  /** The number of messages, where that is known without reading them all. */
  total?: number;
  /** A read that starts at 0 aside, there are at least this many. */
  atLeast: number;
  /** Starts at `from` or earlier. */
  messages(from: number): AsyncIterable<FoldedMessage>;
  /** Complete once the messages were read. */
  warnings(): string[];
}

export const TOOL_DETAILS: readonly Detail['type'][] = ['tool_call', 'tool_result', 'shell'];

export async function openConversation(context: Context, entry: Entry, options: ContentOptions): Promise<Conversation> {
  const { store } = context;
  const { key, original, kept, facts } = entry;
  const { tools, thinking, details, mask = true } = options;
  const wantsDetails = tools || thinking || details;
  if (facts.unreadable)
    throw new ConferError('unreadable', `there is nothing to read in ${entry.id}: ${facts.unreadable}`);

  if (!original) {
    const total = kept?.total ?? 0;
    const unavailable = `${entry.kind}'s files for this session are gone, and the kept copy holds only masked text and tool names: tool input and output, reasoning and the unmasked original are unavailable`;
    const warnings = wantsDetails || !mask ? [unavailable] : [];
    return {
      total,
      atLeast: total,
      messages: (from) => storedMessages(store.kept, key, from, total),
      warnings: () => warnings,
    };
  }

  const state = wantsDetails || !mask ? undefined : (await store.index.states([key])).get(key);
  if (state?.revision === entry.revision) {
    const { total, losses } = state;
    return {
      total,
      atLeast: total,
      messages: (from) => storedMessages(store.index, key, from, total),
      warnings: () => describeLosses(losses),
    };
  }

  const { readOriginal } = await import('./original.js');
  const resume = await resumePoint(store, entry, state);
  const wants = ({ type }: Detail): boolean =>
    Boolean(details || (type === 'reasoning' ? thinking : tools && TOOL_DETAILS.includes(type)));
  let losses: Losses;
  return {
    atLeast: resume ? resume.last.index + 1 : 0,
    async *messages(from) {
      const reading = readOriginal(original, { resume, mask, wants: wantsDetails ? wants : undefined });
      for await (const message of reading.messages) {
        if (reading.resumed && message.index === resume?.last.index)
          yield* storedMessages(store.index, key, from, message.index);
        yield message;
      }
      losses = reading.losses;
    },
    warnings: () => describeLosses(losses),
  };
}
