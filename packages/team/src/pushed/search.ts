// The pushed sessions that a caller may see, as the search engine sees them. There can be very many, so common words
// are looked up only among the sessions that rarer ones have picked.
import { absolutePath } from '@confer/host';
import type { SearchInput, SearchOutput } from '@confer/protocol';
import {
  type Corpus,
  type CorpusSession,
  type Postings,
  planSearch,
  type SearchPlan,
  search,
  TITLE,
} from '@confer/search';
import { type Context, narrowed } from '@confer/sessions';
import { NAME_KEY, type PushedSession } from '@confer/store';
import { presentPushed } from './present.js';
import { passing, visible } from './visible.js';

/** Where the index cannot decide a query, or its words are in too many messages, only this many sessions are searched. */
const MAX_SESSIONS = 2000;
const MAX_POSTINGS = 30_000;

export async function searchPushed(
  context: Context,
  input: SearchInput,
  named: PushedSession | undefined,
): Promise<SearchOutput> {
  const plan = await planSearch(input, (typed) => absolutePath(context, typed));
  return search(await pushedCorpus(context, plan, named), plan);
}

async function pushedCorpus(
  context: Context,
  { input, scope }: SearchPlan,
  named: PushedSession | undefined,
): Promise<Corpus> {
  const { pushed } = context.shared;
  const namedKeys = named && [named.key];
  const everything = { ...visible(context, { except: input.except }), keys: namedKeys };
  const filtered = narrowed(await passing(context, input), namedKeys);
  const inScope = { ...filtered, archived: scope === 'all' ? undefined : scope === 'archived' };
  // Counted while the search runs. A failure is thrown when the counts are asked for.
  const counting = Promise.all([inScope, filtered, everything].map((filter) => pushed.count(filter)));
  counting.catch(() => undefined);
  const seen = new Map<string, PushedSession>();

  return {
    maxSessionsRead: MAX_SESSIONS,
    index: {
      wordsContaining: (fragment, limit) => pushed.wordsContaining(fragment, limit),
      tagged: (tag) => pushed.tagged(tag),
      messagesAt: (key, indexes) => pushed.messagesAt(key, indexes),
      messages(key, from, to) {
        context.signal?.throwIfAborted();
        return pushed.messages(key, from, to);
      },
      async postings(whole, part, keys) {
        context.signal?.throwIfAborted();
        if (keys) return pushed.postingsIn(keys, whole, part);
        if (await pushed.areCommon([...whole, ...part], MAX_POSTINGS)) return undefined;
        return withTitles(await pushed.postings(whole, part));
      },
    },

    async sessions(wanted, limit) {
      const found = await pushed.find(narrowed(inScope, wanted), { limit });
      for (const session of found) seen.set(session.key, session);
      return found.map(sessionOf);
    },

    size: async () => (await counting)[0] ?? 0,

    present: (keys) =>
      presentPushed(
        context,
        keys.map((key) => seen.get(key) as PushedSession),
      ),

    async coverage() {
      const [searched = 0, matching = 0, all = 0] = await counting;
      return {
        resolvedSessionId: named?.id ?? null,
        searchedSessions: searched,
        notSearched: { outOfScope: matching - searched, filteredOut: all - matching, unreadable: 0, caller: null },
        warnings: input.tools ? ['tool text is unavailable in pushed sessions'] : [],
      };
    },
  };
}

function sessionOf({ key, name, isTitled, cwd, updatedAt, total }: PushedSession): CorpusSession {
  return { key, title: isTitled ? name : undefined, cwd, updatedAt, total };
}

/** The store holds a title as a conversation of its own. The engine wants it ahead of its session's messages. */
function withTitles(postings: Postings): Postings {
  for (const [nameKey, [title]] of postings) {
    if (!title || !nameKey.startsWith(NAME_KEY)) continue;
    const key = nameKey.slice(NAME_KEY.length);
    postings.set(key, [{ ...title, index: TITLE }, ...(postings.get(key) ?? [])]);
    postings.delete(nameKey);
  }
  return postings;
}
