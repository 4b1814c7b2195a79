import { groupBy } from '@confer/host';
import type { Session } from '@confer/protocol';
import type { LocalSource } from '@confer/sessions';
import { qualifiedReference, type Self, startOf } from './machines.js';

const stateOf = ({ kind, sessionId, updatedAt, bytes }: Session): string =>
  `${kind}:${sessionId} ${updatedAt} ${bytes}`;

/** Both sides' sessions with their machines, each once, under references that tell them apart. */
export async function joinSessions<S extends Session>(
  local: LocalSource,
  { machine, origin, user }: Self,
  own: readonly S[],
  others: readonly S[],
): Promise<S[]> {
  const localIds = new Set(await local.idsLike(others.map(({ sessionId }) => sessionId)));
  const localStarts = new Set([...localIds].map(startOf));
  const isOwnCopy = (session: S): boolean => session.origin === origin && localIds.has(session.sessionId);
  // A history that was copied to the user's other machine is the same there, until one of the two goes on with it.
  const ownStates = new Set(own.map(stateOf));
  const isOwnTwin = (session: S): boolean => session.owner === user && ownStates.has(stateOf(session));
  const foreign = others.filter((session) => !isOwnCopy(session) && !isOwnTwin(session));
  const foreignById = groupBy(foreign, ({ sessionId }) => sessionId);

  function labelOwn(session: S): S {
    const labelled = { ...session, machine, origin, owner: user ?? null };
    const rivals = foreignById.get(session.sessionId);
    return rivals ? { ...labelled, ref: qualifiedReference(labelled, rivals) } : labelled;
  }

  function labelForeign(session: S): S {
    const namesItsOrigin = session.ref.includes('/');
    const isTakenHere = localStarts.has(startOf(session.sessionId)) && !namesItsOrigin;
    return { ...session, remote: true, ref: isTakenHere ? qualifiedReference(session, [{ machine }]) : session.ref };
  }

  return [...own.map(labelOwn), ...foreign.map(labelForeign)];
}
