import type { Session } from '@confer/protocol';
import { MIN_PREFIX_LENGTH, shortestPrefixes } from '@confer/resolver';
import type { ListedSession, ListingQueries } from '@confer/store';
import { extraFactsOf } from '../extra-facts.js';

/** The different starts of some ids. Only an id with one of them can make their short forms longer. */
export function startsOf(ids: readonly string[]): string[] {
  return [...new Set(ids.map((id) => id.slice(0, MIN_PREFIX_LENGTH)))];
}

/** Sessions as results show them, each under the shortest reference that means it alone among `all`. */
export async function present(all: ListingQueries, sessions: readonly ListedSession[]): Promise<Session[]> {
  if (sessions.length === 0) return [];
  const neighbours = await all.idsStartingWith(startsOf(sessions.map(({ id }) => id)));
  const holders = new Map<string, Set<string>>();
  for (const { key, id } of [...neighbours, ...sessions]) holders.set(id, (holders.get(id) ?? new Set()).add(key));
  const prefixes = shortestPrefixes([...holders.keys()]);

  return sessions.map(({ id, kind, facts, isKeptOnly }) => {
    // Two agents can hold the same id, as after an import.
    const isShared = (holders.get(id)?.size ?? 0) > 1;
    return {
      sessionId: id,
      ref: `${isShared ? `${kind}:` : ''}${prefixes.get(id) ?? id}`,
      name: facts.name,
      kind,
      archived: facts.archived === true,
      kept: isKeptOnly === true,
      cwd: facts.cwd ?? null,
      parentSessionId: facts.parent?.id ?? null,
      relation: facts.parent?.relation ?? null,
      updatedAt: facts.updatedAt ?? null,
      ...extraFactsOf(facts),
    };
  });
}
