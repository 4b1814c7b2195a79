import { existsSync } from 'node:fs';
import { absolutePath, folderPrefix, matching, within, withRealPaths } from '@confer/host';
import { ConferError, type SessionFilter } from '@confer/protocol';
import type { ListingFilter, Place } from '@confer/store';
import type { Context } from './context.js';
import { parseMoment, parseSpan } from './dates.js';
import { excludedFolders } from './exclusion.js';
import { repositoryFolders } from './repository.js';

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

/** A filter that keeps no others than these sessions. */
export function narrowed<Filter extends Pick<ListingFilter, 'keys'>>(
  filter: Filter,
  keys: readonly string[] | undefined,
): Filter {
  if (!keys) return filter;
  const allowed = filter.keys && new Set(filter.keys);
  return { ...filter, keys: allowed ? keys.filter((key) => allowed.has(key)) : keys };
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
