import { ConferError, type Relative, type Session, type SessionFilter } from '@confer/protocol';
import { MIN_PREFIX_LENGTH, shortestPrefixes } from '@confer/resolver';
import type { Context } from '@confer/sessions';
import { extraFactsOf, OPERATOR, projectFilter, remoteName, spanOf, storedMessages, wasActive } from '@confer/sessions';
import { type PushedFilter, type PushedSession, sessionKey } from '@confer/store';
import { qualifiedReference } from '../sources/machines.js';

export function pushedKey({
  owner,
  origin,
  kind,
  id,
}: Pick<PushedSession, 'owner' | 'origin' | 'kind' | 'id'>): string {
  return sessionKey({ origin: `${owner}/${origin}`, kind, id });
}

/** What the caller may see, narrowed by a filter whose dates are ISO ones. Every query for a visitor starts here. */
export function visible(
  context: Context,
  { agent, project, repository, since, until, except, owner, mine }: SessionFilter = {},
): PushedFilter {
  const { visitor } = context;
  const { folders, folderPart } = projectFilter(project);
  const places = [
    visitor?.place,
    folders.length === 0 ? undefined : { folders, repositories: [] },
    repository === undefined ? undefined : { folders: [], repositories: [remoteName(repository)] },
  ].flatMap((place) => place ?? []);
  return {
    places,
    folderPart,
    kinds: agent?.length ? agent : undefined,
    since,
    until,
    except,
    owner: mine ? ownerOf(context) : owner,
  };
}

/** `visible`, with the filter `on` too, which no column decides. */
export async function passing(context: Context, settled: SessionFilter): Promise<PushedFilter> {
  const { pushed } = context.shared;
  const { on, since } = settled;
  const filter = visible(context, settled);
  if (on === undefined) return filter;

  const span = spanOf(on);
  const keys: string[] = [];
  for (const session of await pushed.find({ ...filter, since: since ?? span[0] })) {
    if (await wasActive(span, session, () => storedMessages(pushed, session.key, 0, session.total)))
      keys.push(session.key);
  }
  return { ...filter, keys };
}

/** What the store holds of a session that was shown to the caller. */
export async function findStored(context: Context, session: Session): Promise<PushedSession> {
  const { owner, origin = '', kind, sessionId: id } = session;
  const keys = [pushedKey({ owner: owner ?? '', origin, kind, id })];
  const [stored] = await context.shared.pushed.find({ ...visible(context), keys });
  if (stored) return stored;
  throw new ConferError('not_found', `${id} is not a pushed session`);
}

/** Pushed sessions as results show them, each under the shortest reference that means it alone. */
export async function presentPushed(context: Context, sessions: readonly PushedSession[]): Promise<Relative[]> {
  if (sessions.length === 0) return [];
  const { pushed } = context.shared;
  const ids = sessions.map(({ id }) => id);
  const [neighbours, namesakes, maySee] = await Promise.all([
    visibleNeighbours(context, ids),
    pushed.find({ ...visible(context), ids }),
    visibleRelatives(context, sessions),
  ]);
  const prefixes = shortestPrefixes([...new Set([...ids, ...neighbours])]);
  return sessions.map((stored) => {
    const { key, id, kind, name, archived, cwd, parent, updatedAt, machine, owner, origin } = stored;
    const rivals = namesakes.filter((other) => other.id === id && other.key !== key);
    const session: Relative = {
      sessionId: id,
      ref: `${rivals.some((rival) => rival.kind !== kind) ? `${kind}:` : ''}${prefixes.get(id) ?? id}`,
      name,
      kind,
      archived,
      kept: false,
      cwd: cwd ?? null,
      parentSessionId: maySee(parent?.id) ? (parent?.id ?? null) : null,
      relation: parent?.relation ?? null,
      updatedAt: updatedAt ?? null,
      ...extraFactsOf(maySee(stored.continuedFromId) ? stored : { ...stored, continuedFromId: undefined }),
      ...{ machine, owner, origin, remote: true },
    };
    return rivals.length > 0 ? { ...session, ref: qualifiedReference(session, rivals) } : session;
  });
}

/** Ids that these must be told apart from. The length of a short id must not betray one in another project. */
async function visibleNeighbours(context: Context, ids: readonly string[]): Promise<string[]> {
  const { pushed } = context.shared;
  const neighbours = await pushed.neighbours(ids);
  if (!context.visitor?.place) return neighbours;

  // Only where some other id has the same start can a longer prefix be needed.
  const startOf = (id: string): string => id.slice(0, MIN_PREFIX_LENGTH);
  const [given, starts] = [new Set(ids), new Set(ids.map(startOf))];
  const shared = new Set(neighbours.flatMap((id) => (!given.has(id) && starts.has(startOf(id)) ? startOf(id) : [])));
  const alike: string[] = [];
  for (const idPrefix of shared) {
    for (const { id, nativeId = id } of await pushed.find({ ...visible(context), idPrefix })) alike.push(id, nativeId);
  }
  return alike;
}

/** Tells whether the caller may learn the id of a session's parent, or of the one that it carries on. */
async function visibleRelatives(
  context: Context,
  sessions: readonly PushedSession[],
): Promise<(id: string | undefined) => boolean> {
  if (!context.visitor?.place) return () => true;
  const ids = sessions.flatMap(({ parent, continuedFromId }) => [parent?.id ?? [], continuedFromId ?? []].flat());
  const found = ids.length > 0 ? await context.shared.pushed.find({ ...visible(context), ids }) : [];
  const seen = new Set(found.flatMap(({ id, nativeId = id }) => [id, nativeId]));
  return (id) => id !== undefined && seen.has(id);
}

export const ownerOf = ({ visitor }: Context): string => visitor?.user ?? OPERATOR;
