import type { IndexState, KeptState, SessionFacts, StoredMessage } from '@confer/store';
import type { Context } from '../context.js';
import { storedMessages } from '../conversation/stored.js';
import { Batch } from './batch.js';

/** Since the revision `since`, a conversation changed only from the message `from` on. */
export interface Delta {
  since: string;
  from: number;
}

export interface Due {
  key: string;
  facts: SessionFacts;
  indexed: IndexState;
  delta?: Delta;
}

/** Copies conversations from the index to the kept ones, and updates `states` to match. */
export async function keepConversations(
  { store }: Context,
  due: readonly Due[],
  states: Map<string, KeptState>,
): Promise<void> {
  const batch = new Batch<KeptState, SessionFacts, StoredMessage>(store.kept, async (changes) => {
    for (const { key, state } of changes) if (state) states.set(key, state);
  });

  async function mirror({ key, facts, indexed }: Due, from: number): Promise<void> {
    for await (const message of storedMessages(store.index, key, from, indexed.total)) await batch.add(key, message);
    const { revision, total, characters } = indexed;
    batch.end(key, { revision, total, characters }, facts);
  }

  /** A read that skipped records may lack anything, so only what is newer than the kept copy is taken from it. */
  async function extend({ key, facts, indexed }: Due, kept: KeptState): Promise<void> {
    const [last] = await store.kept.messages(key, kept.total - 1, kept.total);
    let { total, characters } = kept;
    let isPastLast = false;
    for await (const message of storedMessages(store.index, key, 0, indexed.total)) {
      const isLast: boolean = !isPastLast && last !== undefined && isSameTurn(message, last);
      if (isLast && last && message.text.length >= last.text.length) {
        await batch.add(key, { ...message, index: last.index });
        characters += message.text.length - last.text.length;
      } else if (!isLast && (isPastLast || (message.timestamp ?? '') > (last?.timestamp ?? '~'))) {
        await batch.add(key, { ...message, index: total++ });
        characters += message.text.length;
        isPastLast = true;
      }
      isPastLast ||= isLast;
    }
    const exceedsSource = total !== indexed.total || characters !== indexed.characters;
    batch.end(key, { revision: indexed.revision, total, characters, exceedsSource }, facts);
  }

  for (const conversation of due) {
    const { key, indexed, delta } = conversation;
    const kept = states.get(key);
    if (kept && !kept.exceedsSource && delta?.since === kept.revision) await mirror(conversation, delta.from);
    else if (kept && kept.total > 0 && indexed.losses) await extend(conversation, kept);
    else await mirror(conversation, 0);
  }
  await batch.flush();
}

function isSameTurn(message: StoredMessage, kept: StoredMessage): boolean {
  if (message.role !== kept.role || message.timestamp !== kept.timestamp) return false;
  return message.text.startsWith(kept.text) || kept.text.startsWith(message.text);
}
