import type { Family, Relative } from '@confer/protocol';

const MAX_RELATIVES = 500;

export interface Relatives {
  withId(id: string): Promise<Relative | undefined>;
  childrenOf(ids: string[]): Promise<Relative[]>;
}

/** A session, its ancestors, and then their descendants. */
export async function familyAround(session: Relative, { withId, childrenOf }: Relatives): Promise<Family> {
  const found = new Map([[session.sessionId, session]]);
  // The loop also visits the parents that it adds.
  for (const { parentSessionId } of found.values()) {
    if (!parentSessionId || found.size >= MAX_RELATIVES) break;
    const parent = await withId(parentSessionId);
    if (parent && !found.has(parent.sessionId)) found.set(parent.sessionId, parent);
  }

  let generation = [...found.keys()];
  while (generation.length > 0 && found.size <= MAX_RELATIVES) {
    const children = (await childrenOf(generation)).filter(({ sessionId }) => !found.has(sessionId));
    for (const child of children) found.set(child.sessionId, child);
    generation = children.map(({ sessionId }) => sessionId);
  }
  return {
    sessionId: session.sessionId,
    sessions: [...found.values()].slice(0, MAX_RELATIVES),
    truncated: found.size > MAX_RELATIVES,
  };
}
