import type { Posting } from '@confer/store';
import type { Index, Postings } from './corpus.js';
import type { Query } from './query.js';
import type { Term } from './terms.js';

/** A fragment that is inside more words than this, as one letter is, narrows nothing: the text is read instead. */
const MAX_WORDS_PER_FRAGMENT = 4000;
const MAX_FRAGMENTS_PER_TERM = 4;

export interface Candidates {
  /** By session key. Undefined when the index cannot narrow the search. */
  messages: Postings | undefined;
  /** Whether they are the matches themselves, and need no test. */
  areExact: boolean;
}

/** What the index alone can say about a query. */
export async function findCandidates(index: Index, query: Query): Promise<Candidates> {
  let messages: Postings | undefined;
  let areExact = query.isPlain;
  const narrow = (found: Postings | undefined): void => {
    if (!found) areExact = false;
    else messages = messages ? combine(messages, found, (a, b) => b && { ...a, whole: a.whole && b.whole }) : found;
  };
  if (query.tags) narrow(await withAnyTag(index, query.tags));
  // Long words tend to be rare, and once nothing is left the others need no look-up.
  for (const term of query.terms.toSorted((a, b) => b.text.length - a.text.length)) {
    if (messages?.size === 0) return { messages, areExact: true };
    const words = await wordsMatching(index, term);
    if (words) {
      narrow(await index.postings(words.whole, words.part));
      continue;
    }
    areExact = false;
    // Its one fragment has just proved to be in too many words.
    if (term.judge) continue;
    for (const fragment of longest(term.fragments, MAX_FRAGMENTS_PER_TERM)) {
      const holders = await wordsWith(index, fragment);
      if (holders) narrow(await index.postings([], holders));
    }
  }
  for (const term of query.excluded) {
    const words = await wordsMatching(index, term);
    const holders = words && messages && (await index.postings(words.whole, []));
    if (holders && messages) messages = combine(messages, holders, (a, b) => (b ? undefined : a));
    else areExact = false;
  }
  return { messages, areExact: areExact && messages !== undefined };
}

/** The indexed words that match a term, whole or in part. Undefined where the index alone cannot tell. */
async function wordsMatching(index: Index, term: Term): Promise<{ whole: string[]; part: string[] } | undefined> {
  const { fragments, judge } = term;
  if (!judge) return undefined;
  const words = await wordsWith(index, fragments[0] ?? '');
  if (!words) return undefined;
  return {
    whole: words.filter((word) => judge(word) === 'whole'),
    part: words.filter((word) => judge(word) === 'part'),
  };
}

/** Undefined where they are too many. */
async function wordsWith(index: Index, fragment: string): Promise<string[] | undefined> {
  const words = await index.wordsContaining(fragment, MAX_WORDS_PER_FRAGMENT + 1);
  return words.length > MAX_WORDS_PER_FRAGMENT ? undefined : words;
}

async function withAnyTag(index: Index, tags: readonly string[]): Promise<Postings> {
  const found: Postings = new Map();
  for (const tag of tags) {
    for (const [key, postings] of await index.tagged(tag)) {
      const byMessage = new Map([...(found.get(key) ?? []), ...postings].map((posting) => [posting.index, posting]));
      found.set(
        key,
        [...byMessage.values()].sort((a, b) => a.index - b.index),
      );
    }
  }
  return found;
}

function longest(fragments: readonly string[], amount: number): string[] {
  return fragments.toSorted((a, b) => b.length - a.length).slice(0, amount);
}

/** Keeps what `merge` makes of each message in `left` and the same message in `right`. Both are in order. */
function combine(
  left: Postings,
  right: Postings,
  merge: (a: Posting, b: Posting | undefined) => Posting | undefined,
): Postings {
  const combined: Postings = new Map();
  for (const [key, candidates] of left) {
    const others = right.get(key) ?? [];
    const kept: Posting[] = [];
    let at = 0;
    for (const candidate of candidates) {
      while ((others[at]?.index ?? Infinity) < candidate.index) at++;
      const merged = merge(candidate, others[at]?.index === candidate.index ? others[at] : undefined);
      if (merged) kept.push(merged);
    }
    if (kept.length > 0) combined.set(key, kept);
  }
  return combined;
}
