// A word that is in very many messages picks out no session. So it is looked up only in the sessions that rarer words
// have picked, where the store can do that.
import type { Corpus } from '@confer/search';
import type { SearchIndex } from '@confer/store';

const MAX_POSTINGS = 30_000;

export async function areCommon(index: SearchIndex, words: readonly string[]): Promise<boolean> {
  return (await index.areCommon?.(words, MAX_POSTINGS)) ?? false;
}

export function decliningCommonWords(index: SearchIndex): Corpus['index'] {
  return {
    wordsContaining: (fragment, limit) => index.wordsContaining(fragment, limit),
    tagged: (tag) => index.tagged(tag),
    messages: (key, from, to) => index.messages(key, from, to),
    messagesAt: (key, indexes) => index.messagesAt(key, indexes),
    async postings(whole, part, keys) {
      if (!index.postingsIn) return index.postings(whole, part);
      if (keys) return index.postingsIn(keys, whole, part);
      return (await areCommon(index, [...whole, ...part])) ? undefined : index.postings(whole, part);
    },
  };
}
