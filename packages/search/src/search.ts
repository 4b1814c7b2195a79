import { pageOf } from '@confer/host';
import type { SearchOutput, Session } from '@confer/protocol';
import type { Corpus } from './corpus.js';
import { hitOf } from './hits.js';
import { findMatches } from './matches.js';
import type { SearchPlan } from './plan.js';
import { rank } from './rank.js';

export const DEFAULT_LIMIT = 10;

/** Finds, ranks and shows the sessions of a corpus that match. */
export async function search(corpus: Corpus, { input, scope, query, narrowing }: SearchPlan): Promise<SearchOutput> {
  const { role, tools = false, offset, limit = DEFAULT_LIMIT } = input;
  const narrowed = narrowing && (await findMatches(corpus, narrowing, {}));
  const within = narrowed?.found.map(({ session }) => session.key);
  const { found, isPartial } = await findMatches(corpus, query, { within, role, tools: tools && !query.tag });

  const ranked = rank(found);
  const { items, nextOffset } = pageOf(ranked, { offset, limit });
  const shown = await corpus.present(items.map(({ session }) => session.key));
  const hits = await Promise.all(items.map((best, at) => hitOf(corpus.index, shown[at] as Session, query, best)));

  const { resolvedSessionId, searchedSessions, notSearched, warnings } = await corpus.coverage();
  if (isPartial || narrowed?.isPartial) {
    warnings.push(
      `only the newest ${corpus.maxSessionsRead} pushed sessions that might match were searched; add a rarer word, or a filter`,
    );
  }
  return {
    query: input.query ?? '',
    scope,
    target: input.session ?? null,
    resolvedSessionId,
    totalSessions: ranked.length,
    nextOffset,
    recordingOnlySessions: 0,
    pendingSessions: 0,
    searchedSessions,
    notSearched: { ...notSearched, toolText: !tools },
    hits,
    warnings,
  };
}
