import type { Family, FindSessionInput, Relative, Session } from '@confer/protocol';
import type { Context } from './context.js';
import { type Directory, openDirectory } from './directory.js';
import { bestMatches, locate } from './elsewhere/locate.js';
import { World } from './elsewhere/world.js';

const MAX_RELATIVES = 500;

export async function resolveSession(context: Context, input: FindSessionInput): Promise<{ candidates: Session[] }> {
  return { candidates: (await bestMatches(await World.of(context), input)).sessions };
}

/** The one session that a reference means, here or elsewhere. */
export async function findAnywhere(context: Context, session: string): Promise<Session> {
  return locate(await World.of(context), { session });
}

/** The tree that a session is in. */
export async function sessionFamily(context: Context, input: FindSessionInput): Promise<Family> {
  const world = await World.of(context);
  const session = await locate(world, input);
  if (session.remote) {
    const family = await world.elsewhere.family(session);
    return { ...family, sessions: world.joined([], family.sessions) };
  }
  const directory = await openDirectory(context);
  const family = await familyAround(session, {
    withId: async (id) => directory.byId(id),
    childrenOf: async (ids) => ids.flatMap(directory.childrenOf),
  });
  const dated = family.sessions.map((relative) => ({
    ...relative,
    createdAt: directory.createdAt(relative.sessionId),
  }));
  return { ...family, sessions: world.joined(dated, []) };
}

/** Where a reference means a session elsewhere: its family as a directory. Otherwise where the session is here. */
export async function directoryElsewhere(
  context: Context,
  reference: string,
): Promise<{ directory?: Directory; session: Session; warnings?: string[] }> {
  const world = await World.of(context);
  const session = await locate(world, { session: reference });
  if (!session.remote) return { session, warnings: world.warnings };
  const relatives = world.joined([], (await world.elsewhere.family(session)).sessions);
  const byId = (id: string): Relative | undefined => relatives.find(({ sessionId }) => sessionId === id);
  const directory: Directory = {
    find: () => session,
    byId,
    childrenOf: (id) => relatives.filter(({ parentSessionId }) => parentSessionId === id),
    createdAt: (id) => byId(id)?.createdAt,
    settingsOf: async (id) => byId(id)?.settings ?? {},
  };
  return { directory, session };
}

export async function familyAround(
  session: Relative,
  {
    withId,
    childrenOf,
  }: { withId(id: string): Promise<Relative | undefined>; childrenOf(ids: string[]): Promise<Relative[]> },
): Promise<Family> {
  const found = new Map([[session.sessionId, session]]);
  for (const { parentSessionId } of found.values()) {
    const parent = parentSessionId && found.size < MAX_RELATIVES ? await withId(parentSessionId) : undefined;
    if (parent && !found.has(parent.sessionId)) found.set(parent.sessionId, parent);
  }
  for (let ids = [...found.keys()]; ids.length > 0 && found.size <= MAX_RELATIVES; ) {
    const children = (await childrenOf(ids)).filter(({ sessionId }) => !found.has(sessionId));
    for (const child of children) found.set(child.sessionId, child);
    ids = children.map(({ sessionId }) => sessionId);
  }
  return {
    sessionId: session.sessionId,
    sessions: [...found.values()].slice(0, MAX_RELATIVES),
    truncated: found.size > MAX_RELATIVES,
  };
}
