import type { JsonObject } from '@confer/host';
import type { SearchHit, SearchInput, SearchOutput } from '@confer/protocol';

/** As many as the command prints. `matchCount` tells of the others, and `matchPage` gives them. */
const MATCHES_SHOWN = 3;

export function withBestMatches(result: JsonObject, input: JsonObject): JsonObject {
  if ((input as SearchInput).matchPage !== undefined) return result;
  const { hits, closest } = result as SearchOutput;
  return { ...result, hits: hits.map(trimmed), closest: closest.map(trimmed) };
}

function trimmed(hit: SearchHit): SearchHit {
  const best = hit.matches.filter(({ rank, ordinal }) => (rank ?? ordinal) <= MATCHES_SHOWN);
  return { ...hit, matches: best.map(({ rank: _, ...match }) => match) };
}
