import { existsSync } from 'node:fs';
import { absolutePath, failedWith, folderPrefix, isOnLocalDisk, matching, within, withRealPaths } from '@confer/host';
import { ConferError, type SessionFilter } from '@confer/protocol';
import type { ListedSession, ListingFilter, ListingQueries, Place } from '@confer/store';
import { spanOf, wasActive } from './activity.js';
import { loadCatalog } from './catalog/load.js';
import type { Context } from './context.js';
import { openConversation } from './conversation/open.js';
import { parseMoment, parseSpan, type Span } from './dates.js';
import { excludedFolders } from './exclusion.js';
import type { LocalSessions } from './local/sessions.js';
import { inRemovedWorktrees } from './removed-worktrees.js';
import { remoteName, remoteOf, repositoryFolders } from './repository.js';

/** From the root, a drive, the home or the current directory. */
const STARTS_AS_PATH = /^(?:[\\/~]|[a-z]:|\.\.?(?:[\\/]|$))/i;

/**
 * A filter as every source takes it: with ISO dates, agents in lower case, and a project that is absolute or a name.
 * Throws for one that is at fault, so call it before any slow work.
 */
export function settleFilter<Input extends SessionFilter>(context: Context, input: Input): Input {
  const { agent, project, since, until, on, owner, mine } = input;
  if (mine && owner !== undefined)
    throw new ConferError('validation_error', 'ask for your own sessions or for those of an owner, not both');
  const momentOf = (bound: 'since' | 'until', typed: string | undefined): string | undefined =>
    typed === undefined ? undefined : parseMoment(bound, typed, context.now());
  return {
    ...input,
    agent: agent?.map((kind) => kind.trim().toLowerCase()),
    owner: owner?.trim().toLowerCase(),
    project: project === undefined ? undefined : settleProject(context, project),
    since: momentOf('since', since),
    until: momentOf('until', until),
    on: on === undefined ? undefined : parseSpan(on, context.now()).join('..'),
  };
}

function settleProject(context: Context, typed: string): string {
  const path = absolutePath(context, typed);
  const isDirectory = STARTS_AS_PATH.test(typed) || (!context.isRemote && existsSync(path));
  return isDirectory ? path : typed;
}

/** A settled project as stores take it. A name means every directory that has it, with all below. */
export function projectFilter(project: string | undefined): { folders: string[]; folderPart?: string } {
  if (project === undefined) return { folders: [] };
  return STARTS_AS_PATH.test(project)
    ? { folders: [project] }
    : { folders: [], folderPart: `/${folderPrefix(project)}` };
}

/** `settleFilter`, where the agents are known. */
export function settleLocalFilter<Input extends SessionFilter>(context: Context, input: Input): Input {
  const kinds = context.adapters.map(({ kind }) => kind);
  const unknown = input.agent?.find((typed) => !kinds.includes(typed.trim().toLowerCase()));
  if (unknown === undefined) return settleFilter(context, input);
  throw new ConferError('validation_error', `there is no agent "${unknown}"`, {
    hint: `the agents are ${kinds.join(', ')}`,
  });
}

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

/** A filter that keeps no others than these sessions. */
export function narrowed<Filter extends Pick<ListingFilter, 'keys'>>(
  filter: Filter,
  keys: readonly string[] | undefined,
): Filter {
  if (!keys) return filter;
  const allowed = filter.keys && new Set(filter.keys);
  return { ...filter, keys: allowed ? keys.filter((key) => allowed.has(key)) : keys };
}

function keysOf(sessions: readonly { key: string }[]): string[] {
  return sessions.map(({ key }) => key);
}

/** Whether a settled filter asks for a place that excluded sessions may be in. */
export function reachesExcluded(context: Context, { project, here, repository }: SessionFilter): boolean {
  const excluded = excludedFolders(context);
  if (excluded.length === 0) return false;
  const { folders, folderPart } = projectFilter(project);
  if (repository !== undefined || folderPart !== undefined) return true;
  const asked = placeOf([...folders, ...(here ? repositoryFolders(context.cwd) : [])], !context.isRemote).folders;
  return asked.some(matching(excluded)) || excluded.map(({ prefix }) => prefix).some(within(asked, false));
}

export function placeOf(folders: readonly string[], followsLinks = true): Place {
  return { repositories: [], folders: followsLinks ? withRealPaths(folders) : [...folders] };
}
