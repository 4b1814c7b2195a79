// Which of the pushed sessions a caller may see, as filters for the store.
import { ConferError, type Session, type SessionFilter } from '@confer/protocol';
import { type Context, OPERATOR, projectFilter, remoteName, spanOf, storedMessages, wasActive } from '@confer/sessions';
import { type PushedFilter, type PushedSession, sessionKey } from '@confer/store';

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

export const ownerOf = ({ visitor }: Context): string => visitor?.user ?? OPERATOR;
