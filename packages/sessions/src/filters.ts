import { absolutePath, within } from '@confer/host';
import { ConferError, type SessionFilter } from '@confer/protocol';
import type { Entry } from './catalog/entry.js';
import type { Context } from './context.js';
import { parseMoment } from './dates.js';
import { remoteName, remoteOf, repositoryFolders } from './repository.js';

/** Throws for a filter that is at fault, so call it before any slow work. */
export function sessionFilter(context: Context, filter: SessionFilter): (entry: Entry) => boolean {
  const { agent, project, here, repository, since, until } = filter;
  const tests: ((entry: Entry) => boolean)[] = [];
  if (agent?.length) {
    const kinds = agent.map((kind) => knownKind(context, kind));
    tests.push((entry) => kinds.includes(entry.kind));
  }
  for (const folders of [project && [absolutePath(context, project)], here && repositoryFolders(context.cwd)]) {
    const isInside = folders ? within(folders, !context.isRemote) : undefined;
    if (isInside) tests.push((entry) => isInside(entry.facts.cwd));
  }
  if (repository !== undefined) {
    const remotes = new Map<string, string | undefined>();
    tests.push(({ facts: { cwd } }) => {
      if (cwd && !remotes.has(cwd)) remotes.set(cwd, remoteOf(cwd));
      return remotes.get(cwd ?? '') === remoteName(repository);
    });
  }
  if (since !== undefined || until !== undefined) {
    const from = since === undefined ? -Infinity : parseMoment('since', since, context.now());
    const to = until === undefined ? Infinity : parseMoment('until', until, context.now());
    tests.push(({ facts }) => Date.parse(facts.updatedAt ?? '') >= from && Date.parse(facts.updatedAt ?? '') <= to);
  }
  return (entry) => tests.every((test) => test(entry));
}

function knownKind({ adapters }: Context, typed: string): string {
  const kinds = adapters.map(({ kind }) => kind);
  const kind = typed.trim().toLowerCase();
  if (kinds.includes(kind)) return kind;
  throw new ConferError('validation_error', `there is no agent "${typed}"`, {
    hint: `the agents are ${kinds.join(', ')}`,
  });
}
