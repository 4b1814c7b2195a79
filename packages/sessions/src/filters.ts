import { absolutePath, within, withRealPaths } from '@confer/host';
import { ConferError, type SessionFilter } from '@confer/protocol';
import type { ListingFilter, ListingQueries, Place } from '@confer/store';
import type { Context } from './context.js';
import { parseMoment } from './dates.js';
import { remoteName, remoteOf, repositoryFolders } from './repository.js';

/**
 * A filter as every source takes it: with ISO dates, agents in lower case and an absolute project.
 * Throws for one that is at fault, so call it before any slow work.
 */
export function settleFilter<Input extends SessionFilter>(context: Context, input: Input): Input {
  const { agent, project, since, until } = input;
  const momentOf = (bound: 'since' | 'until', typed: string | undefined): string | undefined =>
    typed === undefined ? undefined : new Date(parseMoment(bound, typed, context.now())).toISOString();
  return {
    ...input,
    agent: agent?.map((kind) => kind.trim().toLowerCase()),
    project: project === undefined ? undefined : absolutePath(context, project),
    since: momentOf('since', since),
    until: momentOf('until', until),
  };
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

/** A settled filter as a query of this machine's sessions. */
export async function listingFilter(
  context: Context,
  settled: SessionFilter,
  sessions: ListingQueries,
): Promise<ListingFilter> {
  const { agent, repository, since, until } = settled;
  const filter = { kinds: agent?.length ? agent : undefined, places: placesOf(context, settled), since, until };
  if (repository === undefined) return filter;

  // A directory's remote can change at any time, so it is looked up and never stored.
  const candidates = await sessions.find(filter);
  const folders = new Set(candidates.flatMap(({ facts }) => facts.cwd ?? []));
  const clones = new Set([...folders].filter((folder) => remoteOf(folder) === remoteName(repository)));
  return { keys: candidates.filter(({ facts }) => clones.has(facts.cwd ?? '')).map(({ key }) => key) };
}

/** Whether a settled filter asks for a place that excluded sessions may be in. */
export function reachesExcluded(context: Context, settled: SessionFilter): boolean {
  const excluded = withRealPaths(context.config.exclude.map((folder) => absolutePath(context, folder)));
  if (excluded.length === 0) return false;
  if (settled.repository !== undefined) return true;
  const asked = placesOf(context, settled).flatMap(({ folders }) => folders);
  return asked.some(within(excluded, false)) || excluded.some(within(asked, false));
}

function placesOf({ cwd, isRemote }: Context, { project, here }: SessionFilter): Place[] {
  const places: Place[] = [];
  if (project) places.push(placeOf([project], !isRemote));
  if (here) places.push(placeOf(repositoryFolders(cwd), !isRemote));
  return places;
}

export function placeOf(folders: readonly string[], followsLinks = true): Place {
  return { repositories: [], folders: followsLinks ? withRealPaths(folders) : [...folders] };
}
