import type { Corpus, CorpusSession } from './corpus.js';

/** The steps of one search ask for the same words and sessions. This asks the corpus once for each. */
export function remembering(corpus: Corpus): Corpus {
  const { index, originals } = corpus;
  const known = new Map<string, CorpusSession | undefined>();
  const postings = once((whole: readonly string[], part: readonly string[]) => index.postings(whole, part));
  return {
    ...corpus,
    index: {
      ...index,
      wordsContaining: once((fragment, limit) => index.wordsContaining(fragment, limit)),
      postings: (whole, part, keys) => (keys ? index.postings(whole, part, keys) : postings(whole, part)),
    },
    originals: originals && { ...originals, titles: once(() => originals.titles()) },
    async sessions(keys, limit) {
      if (!keys || limit !== undefined) return corpus.sessions(keys, limit);
      const unknown = keys.filter((key) => !known.has(key));
      const found = unknown.length > 0 ? await corpus.sessions(unknown) : [];
      for (const key of unknown) known.set(key, undefined);
      for (const session of found) known.set(session.key, session);
      return keys.flatMap((key) => known.get(key) ?? []);
    },
  };
}

function once<Given extends unknown[], T>(ask: (...given: Given) => T): (...given: Given) => T {
  const answers = new Map<string, T>();
  return (...given) => {
    const question = JSON.stringify(given);
    if (!answers.has(question)) answers.set(question, ask(...given));
    return answers.get(question) as T;
  };
}
