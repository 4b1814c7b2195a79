import { count, withHint } from '@confer/host';
import { ConferError, type ContentOptions, type Detail } from '@confer/protocol';
import { storedMessages } from '@confer/store/internal';
import type { Entry } from '../catalog/entry.js';
import { isCurrent } from '../catalog/revision.js';
import type { Context } from '../context.js';
import type { Conversation } from '../source.js';
import { keptMessages } from './kept.js';
import { describeLosses } from './losses.js';
import { resumePoint } from './stored.js';

export const TOOL_DETAILS: readonly Detail['type'][] = ['tool_call', 'tool_result', 'shell'];

export async function openConversation(context: Context, entry: Entry, options: ContentOptions): Promise<Conversation> {
  const { store } = context;
  const { key, original, kept, facts } = entry;
  const { tools, thinking, details, mask = true } = options;
  const wantsDetails = tools || thinking || details;
  if (facts.unreadable)
    throw new ConferError('unreadable', `there is nothing to read in ${entry.id}: ${facts.unreadable}`);

  const wantsOriginal = wantsDetails || !mask;
  const state = wantsOriginal && original ? undefined : (await store.index.states([key])).get(key);
  const isIndexed = state !== undefined && isCurrent(state, entry);

  if (!original) {
    const total = isIndexed ? state.total : (kept?.total ?? 0);
    const unavailable = `${entry.kind}'s files for this session are gone, and the kept copy holds only masked text and tool names: tool input and output, reasoning and the unmasked original are unavailable`;
    return {
      total,
      atLeast: total,
      messages: (from) =>
        isIndexed ? storedMessages(store.index, key, from, total) : keptMessages(store, key, kept, from),
      warnings: () => (wantsOriginal ? [unavailable] : []),
    };
  }

  if (isIndexed) {
    const { total, losses } = state;
    return {
      total,
      atLeast: total,
      messages: (from) => storedMessages(store.index, key, from, total),
      warnings: () => describeLosses(losses),
    };
  }

  const { readWhole } = await import('./whole.js');
  const resume = await resumePoint(store, entry, state);
  const wants = ({ type }: Detail): boolean =>
    Boolean(details || (type === 'reasoning' ? thinking : tools && TOOL_DETAILS.includes(type)));
  let warnings: string[] = [];
  return {
    atLeast: resume ? resume.last.index + 1 : 0,
    async *messages(from) {
      const reading = readWhole(store, entry, original, { resume, mask, wants: wantsDetails ? wants : undefined });
      for await (const message of reading.messages) {
        if (reading.resumed && message.index === resume?.last.index)
          yield* storedMessages(store.index, key, from, message.index);
        yield message;
      }
      const { losses, restored, copyFailure } = reading;
      warnings = describeLosses(losses);
      if (copyFailure) warnings.push(withHint(copyFailure));
      if (restored > 0 && wantsOriginal) {
        warnings.push(
          `${entry.kind}'s files have lost ${count(restored, 'message')}, and the kept copy holds only their masked text and tool names`,
        );
      }
    },
    warnings: () => warnings,
  };
}
