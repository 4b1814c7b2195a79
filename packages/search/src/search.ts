import { pageOf } from '@confer/host';
import type { SearchOutput, Session } from '@confer/protocol';
import { findClosest } from './closest.js';
import type { Corpus } from './corpus.js';
import { withUnindexed } from './current.js';
import { type Evidence, evidenceOfMatches, gatherEvidence } from './evidence.js';
import { hitOf, MATCHES_PER_PAGE, type Showing } from './hits.js';
import { findMatches, MAX_MATCHES_SHOWN } from './matches.js';
import type { SearchPlan } from './plan.js';
import { rank } from './rank.js';
import { remembering } from './remembered.js';
import { type Rarity, snippetAt } from './snippets.js';

export const DEFAULT_LIMIT = 10;
const MAX_CLOSEST = 50;

/** How many of the closest sessions a page has room for. Only the first has any, and only when hits are few. */
export function roomForClosest(
  { exact, offset = 0, limit = DEFAULT_LIMIT }: SearchPlan['input'],
  totalHits: number,
): number {
  if (exact || offset > 0 || totalHits >= DEFAULT_LIMIT) return 0;
  return Math.max(0, Math.min(limit - totalHits, MAX_CLOSEST));
}

/** Finds, ranks and shows the sessions of a corpus that match. */
export async function search(given: Corpus, plan: SearchPlan): Promise<SearchOutput> {
  const { input, scope, query, keywords, narrowing } = plan;
  const { role, tools = false, offset = 0, limit = DEFAULT_LIMIT, matchPage } = input;
  const corpus = remembering(await withUnindexed(given));
  const narrowed = narrowing && (await findMatches(corpus, narrowing, {}));
  const limits = { within: narrowed?.found.map(({ session }) => session.key), role };
  const sought = keywords.map((term) => ({ term, spellings: [term] }));

  const weighed = keywords.length > 1 ? await gatherEvidence(corpus, sought, limits) : undefined;
  const rarity = rarityOf(plan, weighed);
  const maxShown = matchPage === undefined ? MAX_MATCHES_SHOWN : matchPage * MATCHES_PER_PAGE;
  const options = { ...limits, tools: tools && !query.tags, rarity, maxShown };
  const { found, isPartial } = await findMatches(corpus, query, options);

  const ranked = await rank(corpus.index, weighed ?? evidenceOfMatches(keywords[0], found), found, offset + limit);
  const { items, nextOffset } = pageOf(ranked, { offset, limit }, found.length);
  const shown = await corpus.present(items.map(({ session }) => session.key));
  const showing: Showing = {
    maxMatches: MAX_MATCHES_SHOWN,
    matchPage,
    excerpt: (message, { session }) =>
      query.test(message, session)?.excerpt(rarity) ?? { snippet: snippetAt(message.text, 0), matched: [] },
  };
  const hits = await Promise.all(items.map((own, at) => hitOf(corpus.index, shown[at] as Session, own, showing)));

  // Every session that holds the only word of a query is a hit already.
  const isExhausted =
    found.length > 0 && query.terms.length === 1 && keywords[0]?.text === query.terms[0]?.text && !weighed;
  const amount = keywords.length === 0 || isExhausted ? 0 : roomForClosest(input, found.length);
  const evidence = amount > 0 ? (weighed ?? (await gatherEvidence(corpus, sought, limits))) : undefined;
  const closest = evidence ? await findClosest(corpus, plan, evidence, { amount, hits: found, limits }) : [];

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
    totalSessions: found.length,
    nextOffset,
    recordingOnlySessions: 0,
    pendingSessions: 0,
    searchedSessions,
    notSearched: { ...notSearched, toolText: !tools },
    hits,
    closest,
    warnings,
  };
}

/** A term is as rare as the keywords in it together. */
function rarityOf({ query, keywords }: SearchPlan, evidence: Evidence | undefined): Rarity {
  const rarities = new Map(
    query.terms.map((term) => {
      const weights = keywords.map(({ text, stem }, at) => {
        const isInTerm = term.judge ? stem === term.stem : term.text.includes(text);
        return isInTerm ? (evidence?.keywords[at]?.messageWeight ?? 1) : 0;
      });
      return [term, weights.reduce((sum, weight) => sum + weight, 0)];
    }),
  );
  return (term) => rarities.get(term) ?? 0;
}
