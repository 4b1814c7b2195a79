import { failedWith, isOnLocalDisk } from '@confer/host';
import type { SessionFilter } from '@confer/protocol';
import type { ListedSession, ListingFilter, ListingQueries } from '@confer/store';
import { spanOf, wasActive } from '../activity.js';
import { loadCatalog } from '../catalog/load.js';
import { openConversation } from '../conversation/open.js';
import type { Span } from '../dates.js';
import { placeOf, projectFilter } from '../filters.js';
import type { LocalSessions } from '../local/sessions.js';
import { inRemovedWorktrees } from '../removed-worktrees.js';
import { remoteName, remoteOf, repositoryFolders } from '../repository.js';

/** A settled filter as a query of this machine's sessions. What no column holds is worked out here, and given as keys. */
export async function listingFilter(
  local: LocalSessions,
  settled: SessionFilter,
  sessions: ListingQueries,
): Promise<ListingFilter> {
  // These sessions have no owner. A source that knows them to be that owner's leaves the filter off.
  if (settled.owner !== undefined) return { keys: [] };
  const { cwd, isRemote } = local.context;
  const { agent, project, here, repository, since, until, on } = settled;
  const { folders, folderPart } = projectFilter(project);
  const places = folders.length > 0 ? [placeOf(folders, !isRemote)] : [];
  const filter: ListingFilter = { kinds: agent?.length ? agent : undefined, places, folderPart, since, until };

  if (here) {
    const present = placeOf(repositoryFolders(cwd), !isRemote);
    const removed = await inRemovedWorktrees(sessions, cwd);
    if (removed.length === 0) places.push(present);
    else filter.keys = [...keysOf(await sessions.outlines({ places: [present] })), ...removed];
  }
  if (repository !== undefined) filter.keys = keysOf(inClonesOf(repository, await sessions.find(filter)));
  if (on !== undefined) {
    const span = spanOf(on);
    const candidates = await sessions.find({ ...filter, since: since ?? span[0] });
    filter.keys = keysOf(await activeIn(local, span, candidates));
  }
  return filter;
}

/** A directory's remote can change at any time, so it is looked up and never stored. */
function inClonesOf(repository: string, sessions: ListedSession[]): ListedSession[] {
  const folderOf = ({ facts }: ListedSession): string | undefined => facts.worktreeOf ?? facts.cwd;
  const folders = new Set(sessions.flatMap((session) => folderOf(session) ?? []));
  const isClone = (folder: string): boolean => isOnLocalDisk(folder) && remoteOf(folder) === remoteName(repository);
  const clones = new Set([...folders].filter(isClone));
  return sessions.filter((session) => clones.has(folderOf(session) ?? ''));
}

async function activeIn(local: LocalSessions, span: Span, sessions: ListedSession[]): Promise<ListedSession[]> {
  async function* messagesOf({ key }: ListedSession): AsyncGenerator<{ timestamp: string | null }> {
    const [entry] = (await loadCatalog(local.survey, [key])).entries;
    try {
      if (entry) yield* (await openConversation(local.context, entry, {})).messages(0);
    } catch (error) {
      // It is then judged by its first and last times, and whoever reads it is told why that fails.
      if (!failedWith(error, 'unreadable')) throw error;
    }
  }
  const active: ListedSession[] = [];
  for (const session of sessions) {
    if (await wasActive(span, session.facts, () => messagesOf(session))) active.push(session);
  }
  return active;
}

function keysOf(sessions: readonly { key: string }[]): string[] {
  return sessions.map(({ key }) => key);
}
