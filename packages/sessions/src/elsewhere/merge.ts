// Listing, searching and reading where there are sessions elsewhere too.

import { absolutePath, pageOf } from '@confer/host';
import type {
  ListInput,
  ListOutput,
  ReadInput,
  SearchInput,
  SearchOutput,
  Session,
  SessionFilter,
  Transcript,
} from '@confer/protocol';
import { DEFAULT_LIMIT } from '@confer/search';
import type { Context } from '../context.js';
import { selectWindow } from '../conversation/window.js';
import { parseMoment } from '../dates.js';
import { listSessions } from '../list.js';
import { streamSession } from '../read.js';
import { remoteOf, repositoryFolders } from '../repository.js';
import { searchSessions } from '../search/search.js';
import { locate } from './locate.js';
import { exactReference, localReference } from './source.js';
import { World } from './world.js';

const newestFirst = (a: Session, b: Session): number => (b.updatedAt ?? '').localeCompare(a.updatedAt ?? '');

export async function listEverywhere(context: Context, input: ListInput): Promise<ListOutput> {
  const world = await World.of(context);
  if (!world.catalog) return world.elsewhere.list(portable(world, input));
  const start = { ...input, offset: 0, limit: input.limit && input.limit + (input.offset ?? 0) };
  const own = await listSessions(world.local, start);
  const other = await world.ask((elsewhere) => elsewhere.list(portable(world, start)));
  const all = world.joined(own.sessions, other?.sessions ?? []).sort(newestFirst);
  const total = own.total + (other ? other.total - (own.sessions.length + other.sessions.length - all.length) : 0);
  const { items, nextOffset } = pageOf(all, input, total);
  return {
    sessions: items,
    total,
    nextOffset,
    hiddenSubagents: own.hiddenSubagents + (other?.hiddenSubagents ?? 0),
    filteredOut: own.filteredOut + (other?.filteredOut ?? 0),
    warnings: [...own.warnings, ...(other?.warnings ?? []), ...world.warnings],
  };
}

export async function searchEverywhere(context: Context, input: SearchInput): Promise<SearchOutput> {
  const world = await World.of(context);
  const named =
    input.session === undefined ? undefined : await locate(world, { session: input.session, except: input.except });
  const { offset = 0, limit = DEFAULT_LIMIT } = input;
  const start = { ...input, offset: 0, limit: offset + limit };
  const own =
    world.catalog && !named?.remote
      ? await searchSessions(world.local, { ...start, session: named && localReference(named) })
      : undefined;
  const asked = { ...portable(world, start), session: named && exactReference(named) };
  const other = !own
    ? await world.elsewhere.search(asked)
    : named
      ? undefined
      : await world.ask((elsewhere) => elsewhere.search(asked));

  const parts = [own, other].flatMap((part) => part ?? []);
  const sum = (amount: (part: SearchOutput) => number): number => parts.reduce((all, part) => all + amount(part), 0);
  const hits = world.joined(own?.hits ?? [], other?.hits ?? []).sort((a, b) => b.score - a.score || newestFirst(a, b));
  const totalSessions = sum((part) => part.totalSessions - part.hits.length) + hits.length;
  const { items, nextOffset } = pageOf(hits, { offset, limit }, totalSessions);
  const first = parts[0] as SearchOutput;
  return {
    ...first,
    target: input.session ?? null,
    totalSessions,
    nextOffset,
    searchedSessions: sum((part) => part.searchedSessions),
    notSearched: {
      ...first.notSearched,
      outOfScope: sum(({ notSearched }) => notSearched.outOfScope),
      filteredOut: sum(({ notSearched }) => notSearched.filteredOut),
      unreadable: sum(({ notSearched }) => notSearched.unreadable),
    },
    hits: items,
    warnings: [...parts.flatMap(({ warnings }) => warnings), ...world.warnings],
  };
}

export async function streamAnywhere(context: Context, input: ReadInput): Promise<Transcript> {
  const world = await World.of(context);
  const session = await locate(world, { session: input.session });
  if (!session.remote) {
    const own = await streamSession(world.local, { ...input, session: localReference(session) });
    return { ...own, ...session, warnings: [...own.warnings, ...world.warnings] };
  }
  const { total, messages } = await world.elsewhere.open(session);
  const selection = await selectWindow({ total, atLeast: total, messages, warnings: () => [] }, input);
  const wantsMore = input.tools || input.thinking || input.details || input.mask === false;
  const unavailable = `this session is on ${session.machine}, and only its masked text and tool names are here: tool input and output, reasoning and the unmasked original are unavailable`;
  return { ...session, warnings: wantsMore ? [unavailable] : [], ...selection };
}

/** A filter in terms that mean the same on another machine. */
function portable<Input extends SessionFilter>({ local: context, except }: World, input: Input): Input {
  const moment = (bound: 'since' | 'until'): string | undefined => {
    const typed = input[bound];
    return typed === undefined ? undefined : new Date(parseMoment(bound, typed, context.now())).toISOString();
  };
  const repository = input.here ? remoteOf(context.cwd) : input.repository;
  const folder = input.here && !repository ? repositoryFolders(context.cwd)[0] : undefined;
  return {
    except,
    ...input,
    agent: input.agent?.map((kind) => kind.trim().toLowerCase()),
    here: undefined,
    repository,
    project: input.project === undefined ? folder : absolutePath(context, input.project),
    since: moment('since'),
    until: moment('until'),
  };
}
