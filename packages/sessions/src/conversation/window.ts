import { estimateTokens, shorten } from '@confer/host';
import type { Message, Transcript, Window } from '@confer/protocol';
import type { Conversation } from '../source.js';

/** A window of up to this many characters is read once and held. A larger one is counted, then read again. */
const MAX_HELD_CHARACTERS = 8 * 1024 * 1024;
/** What a message costs beyond its text: its heading, or its JSON fields. */
const MESSAGE_OVERHEAD_TOKENS = 12;
/** What a held message or detail takes in memory beside its text. It outweighs a short one. */
const OBJECT_CHARACTERS = 200;

export type Selection = Pick<Transcript, 'total' | 'range' | 'omitted' | 'truncated' | 'messages'>;

export async function selectWindow(conversation: Conversation, window: Window): Promise<Selection> {
  const isRange = window.start !== undefined || window.end !== undefined;
  const { start: wantedStart = 0, end: wantedEnd = Infinity, maxTokens } = window;
  const last = isRange ? Infinity : (window.last ?? Infinity);

  const held = new Map<number, Message>();
  const costs = new Map<number, number>();
  let heldCharacters = 0;
  let isTooLarge = false;
  let total = conversation.total ?? 0;
  for await (const message of conversation.messages(Math.max(wantedStart, conversation.atLeast - last))) {
    const { index } = message;
    if (index >= wantedEnd && conversation.total !== undefined) break;
    total = Math.max(total, index + 1);
    if (index < wantedStart || index >= wantedEnd) continue;
    if (maxTokens) costs.set(index, tokensOf(message));
    if (isTooLarge) continue;
    held.set(index, message);
    heldCharacters += charactersOf(message);
    // A window that ends up large and starts early is read again anyway, so holding its end would be in vain.
    isTooLarge = heldCharacters > MAX_HELD_CHARACTERS && last === Infinity && !maxTokens && held.size > 1;
    if (isTooLarge) held.clear();
    while (held.size > last || (held.size > 1 && heldCharacters > MAX_HELD_CHARACTERS)) {
      const oldest = index - held.size + 1;
      heldCharacters -= charactersOf(held.get(oldest) ?? message);
      held.delete(oldest);
    }
  }

  const askedStart = Math.min(Math.max(wantedStart, total - last), total);
  const askedEnd = Math.max(askedStart, Math.min(wantedEnd, total));
  // Someone who names where to start is reading forward; everyone else wants the latest.
  const [start, end] = maxTokens
    ? fit(costs, askedStart, askedEnd, maxTokens, window.start !== undefined)
    : [askedStart, askedEnd];
  const truncated = maxTokens !== undefined && end > start && (costs.get(start) ?? 0) > maxTokens;

  async function* messages(): AsyncGenerator<Message> {
    if (start === end) return;
    const source = held.has(start) ? held.values() : conversation.messages(start);
    for await (const { index, role, text, timestamp, tools, details } of source) {
      if (index < start) continue;
      const message = { index, role, text, timestamp, tools, details };
      yield truncated ? cutToFit(message, maxTokens) : message;
      if (index === end - 1) return;
    }
  }
  let omitted: Selection['omitted'] = null;
  if (start > askedStart) omitted = [askedStart, start];
  else if (end < askedEnd) omitted = [end, askedEnd];
  return { total, range: [start, end], omitted, truncated, messages: messages() };
}

/** The whole messages that fit, from one end of the range, and always at least one. */
function fit(
  costs: Map<number, number>,
  start: number,
  end: number,
  budget: number,
  forward: boolean,
): [number, number] {
  let taken = 0;
  for (let left = budget; taken < end - start; taken++) {
    left -= costs.get(forward ? start + taken : end - 1 - taken) ?? 0;
    if (left < 0 && taken > 0) break;
  }
  return forward ? [start, start + taken] : [end - taken, end];
}

function cutToFit(message: Message, budget: number): Message {
  let left = Math.max(1, budget - MESSAGE_OVERHEAD_TOKENS);
  const take = (text: string): string => {
    let kept = shorten(text, left * 4);
    while (estimateTokens(kept) > left && kept.length > 1) kept = shorten(kept, Math.floor(kept.length * 0.9));
    left -= estimateTokens(kept) + MESSAGE_OVERHEAD_TOKENS;
    return kept;
  };
  const text = take(message.text);
  return {
    ...message,
    text,
    details: message.details?.flatMap((detail) => (left > 0 ? { ...detail, text: take(detail.text) } : [])),
  };
}

function tokensOf({ text, tools, details = [] }: Message): number {
  const texts = [text + tools.join(', '), ...details.map((detail) => detail.text)];
  return texts.reduce((sum, part) => sum + estimateTokens(part) + MESSAGE_OVERHEAD_TOKENS, 0);
}

function charactersOf({ text, details = [] }: Message): number {
  return details.reduce((sum, detail) => sum + detail.text.length + OBJECT_CHARACTERS, text.length + OBJECT_CHARACTERS);
}
