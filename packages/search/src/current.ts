// Where the index cannot be written, the messages that it lacks are read once and indexed in memory. So the rest of
// the engine sees one index that is always current, and gives the same results with a stored index and without.
import type { Posting, StoredMessage } from '@confer/store';
import type { Corpus, Index, Postings } from './corpus.js';
import { fileTag } from './files.js';
import { wordsOf } from './words.js';

/** The end of a conversation. The stored index is current for the messages before it. */
interface Tail {
  first: number;
  messages: StoredMessage[];
}

type Holders = Map<string, { key: string; message: StoredMessage }[]>;

export async function withUnindexed(corpus: Corpus): Promise<Corpus> {
  const { originals } = corpus;
  if (!originals || originals.unindexed.size === 0) return corpus;

  const tails = new Map<string, Tail>();
  const unreadable = new Set<string>();
  for (const key of originals.unindexed) {
    originals.onProgress?.(tails.size + unreadable.size, originals.unindexed.size);
    const messages = await originals.read(key, undefined, async (all) => {
      const read: StoredMessage[] = [];
      for await (const message of all) read.push(message);
      return read;
    });
    if (!messages) unreadable.add(key);
    else tails.set(key, { first: messages[0]?.index ?? 0, messages });
  }

  return {
    ...corpus,
    index: indexWith(corpus.index, tails),
    async sessions(keys, limit) {
      const sessions = await corpus.sessions(keys, limit);
      return sessions.flatMap((session) => {
        if (unreadable.has(session.key)) return [];
        const tail = tails.get(session.key);
        return tail ? { ...session, total: tail.first + tail.messages.length } : session;
      });
    },
  };
}

function indexWith(stored: Index, tails: Map<string, Tail>): Index {
  let byWord: Holders | undefined;
  const words = (): Holders => (byWord ??= invert(tails, ({ text }) => wordsOf(text).split(' ')));
  const firstOf = (key: string): number => tails.get(key)?.first ?? Infinity;

  function join(earlier: Postings, holders: Holders, whole: readonly string[], part: readonly string[]): Postings {
    const later = new Map<string, Map<number, Posting>>();
    // A message's whole match comes last, and so replaces its others.
    for (const [at, word] of [...part, ...whole].entries()) {
      for (const { key, message } of holders.get(word) ?? []) {
        const { index, role, flagged = false } = message;
        const own = later.get(key) ?? new Map<number, Posting>();
        later.set(key, own.set(index, { index, role, flagged, whole: at >= part.length }));
      }
    }
    const joined = new Map(earlier);
    for (const [key, { first }] of tails) {
      const before = earlier.get(key)?.filter(({ index }) => index < first) ?? [];
      const after = [...(later.get(key)?.values() ?? [])].sort((a, b) => a.index - b.index);
      if (before.length + after.length > 0) joined.set(key, [...before, ...after]);
      else joined.delete(key);
    }
    return joined;
  }

  return {
    async wordsContaining(fragment, limit) {
      const own = [...words().keys()].filter((word) => word.includes(fragment));
      return [...new Set([...(await stored.wordsContaining(fragment, limit)), ...own])].slice(0, limit);
    },
    async postings(whole, part, keys) {
      const earlier = await stored.postings(whole, part, keys);
      return earlier && join(earlier, words(), whole, part);
    },
    async tagged(tag) {
      const byTag = invert(tails, ({ paths }) => paths.map(fileTag));
      return join(await stored.tagged(tag), byTag, [tag], []);
    },
    async messages(key, from, to) {
      const first = firstOf(key);
      if (from < first) return stored.messages(key, from, Math.min(to, first));
      return tails.get(key)?.messages.slice(from - first, to - first) ?? [];
    },
    async messagesAt(key, indexes) {
      const first = firstOf(key);
      const earlier = indexes.filter((index) => index < first);
      const later = indexes.flatMap((index) => tails.get(key)?.messages[index - first] ?? []);
      return [...(earlier.length > 0 ? await stored.messagesAt(key, earlier) : []), ...later];
    },
  };
}

function invert(tails: Map<string, Tail>, wordsIn: (message: StoredMessage) => string[]): Holders {
  const holders: Holders = new Map();
  for (const [key, { messages }] of tails) {
    for (const message of messages) {
      const holder = { key, message };
      for (const word of wordsIn(message)) {
        const known = holders.get(word);
        if (!known) holders.set(word, [holder]);
        else if (known.at(-1) !== holder) known.push(holder);
      }
    }
  }
  holders.delete('');
  return holders;
}
