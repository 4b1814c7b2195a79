// This machine's sessions and those of another source, as one source. A session that was pushed from here is in both,
// and counts once: the other side is told which ids to leave out.
import { failedWith, latestFirst, pageOf } from '@confer/host';
import type {
  ContentOptions,
  Except,
  Family,
  FindSessionInput,
  ListInput,
  ListOutput,
  SearchInput,
  SearchOutput,
  Session,
  SessionFilter,
  UsageInput,
  UsageOutput,
} from '@confer/protocol';
import { DEFAULT_LIMIT, roomForClosest } from '@confer/search';
import {
  type Conversation,
  findSession,
  joinReports,
  type LocalSource,
  type Resolution,
  rankOfMatch,
  type SessionSource,
  splitReference,
} from '@confer/sessions';
import { joinSessions } from './join.js';
import { exactReference, isAt, localReference, type Self } from './machines.js';

const MAX_EXCEPTED_IDS = 50_000;
const MAX_NEAR_MISSES = 5;

export class MergedSource implements SessionSource {
  /** Why the other side is missing from the result. */
  readonly #warnings = new Set<string>();

  constructor(
    readonly local: LocalSource,
    readonly other: SessionSource,
    readonly self: Self,
  ) {}

  async list(input: ListInput): Promise<ListOutput> {
    // Either side may fill the whole page, so each is asked for all up to its end.
    const start = { ...input, offset: 0, limit: input.limit && input.limit + (input.offset ?? 0) };
    const [own, other] = await this.#askBoth(start, (source, asked) => source.list(asked));
    const others = other?.sessions ?? [];
    const all = (await this.#join(own.sessions, others)).sort((a, b) => latestFirst(a.updatedAt, b.updatedAt));
    const repeated = own.sessions.length + others.length - all.length;
    const total = own.total + (other?.total ?? 0) - repeated;
    const { items, nextOffset } = pageOf(all, input, total);
    return {
      sessions: items,
      total,
      nextOffset,
      hiddenSubagents: own.hiddenSubagents + (other?.hiddenSubagents ?? 0),
      filteredOut: own.filteredOut + (other?.filteredOut ?? 0),
      warnings: [...own.warnings, ...(other?.warnings ?? []), ...this.#warnings],
    };
  }

  async resolve(input: FindSessionInput): Promise<Resolution> {
    const { kind, id, place } = splitReference(input.session);
    const namesThisMachine = place !== undefined && isAt(this.self, place);
    const own = await this.local.resolve({
      session: namesThisMachine ? [kind, id].filter(Boolean).join(':') : input.session,
    });
    const other = await this.#askOther((except) => this.other.resolve({ except, ...input }));

    const matches = bestMatches(await this.#join(own.matches, other?.matches ?? []), input.session);
    const nearMisses = matches.length > 0 ? [] : await this.#join(own.nearMisses, other?.nearMisses ?? []);
    return {
      matches,
      nearMisses: nearMisses.slice(0, MAX_NEAR_MISSES),
      isForgotten: own.isForgotten,
      warnings: [...own.warnings, ...this.#warnings],
    };
  }

  open(session: Session, options: ContentOptions): Promise<Conversation> {
    return (session.remote ? this.other : this.local).open(session, options);
  }

  async family(session: Session): Promise<Family> {
    if (session.remote) {
      const family = await this.other.family(session);
      return { ...family, sessions: await this.#join([], family.sessions) };
    }
    const family = await this.local.family(session);
    return { ...family, sessions: await this.#join(family.sessions, []) };
  }

  async search(input: SearchInput): Promise<SearchOutput> {
    const { offset = 0, limit = DEFAULT_LIMIT } = input;
    const [own, other] = await this.#searchBoth({ ...input, offset: 0, limit: offset + limit });

    const parts = [own, other].flatMap((part) => part ?? []);
    const sum = (amount: (part: SearchOutput) => number): number => parts.reduce((all, part) => all + amount(part), 0);
    const hits = await this.#join(own?.hits ?? [], other?.hits ?? []);
    // A score stands for a place on its own side, so this merges the sides by rank.
    hits.sort((a, b) => b.score - a.score || latestFirst(a.updatedAt, b.updatedAt));
    const totalSessions = sum((part) => part.totalSessions - part.hits.length) + hits.length;
    const { items, nextOffset } = pageOf(hits, { offset, limit }, totalSessions);
    const closest = await this.#join(own?.closest ?? [], other?.closest ?? []);
    closest.sort(
      (a, b) => b.score - a.score || a.missed.length - b.missed.length || latestFirst(a.updatedAt, b.updatedAt),
    );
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
      closest: closest.slice(0, roomForClosest(input, totalSessions)),
      warnings: [...parts.flatMap(({ warnings }) => warnings), ...this.#warnings],
    };
  }

  async usage(input: UsageInput): Promise<UsageOutput> {
    if (input.session !== undefined) {
      const { session } = await findSession(this, { session: input.session, except: input.except });
      if (session.remote) return this.other.usage({ ...input, session: exactReference(session) });
      return this.local.usage({ ...input, session: localReference(session) });
    }
    const [own, other] = await this.#askBoth(input, (source, asked) => source.usage(asked));
    const report = joinReports(other ? [own, other] : [own]);
    return { ...report, warnings: [...report.warnings, ...this.#warnings] };
  }

  /** A search in one session asks only the side that has it. */
  async #searchBoth(input: SearchInput): Promise<[own?: SearchOutput, other?: SearchOutput]> {
    if (input.session === undefined) return this.#askBoth(input, (source, asked) => source.search(asked));
    const { session } = await findSession(this, { session: input.session, except: input.except });
    if (session.remote) return [undefined, await this.other.search({ ...input, session: exactReference(session) })];
    return [await this.local.search(this.#forLocal({ ...input, session: localReference(session) }))];
  }

  async #askBoth<Input extends SessionFilter, Output>(
    input: Input,
    ask: (source: SessionSource, input: Input) => Promise<Output>,
  ): Promise<[own: Output, other: Output | undefined]> {
    const askOther = (): Promise<Output | undefined> =>
      this.#askOther((except) => ask(this.other, { except, ...input }));
    if (input.owner === undefined) return [await ask(this.local, input), await askOther()];
    // Only its answer tells whether that owner is the caller.
    const other = await askOther();
    return [await ask(this.local, this.#forLocal(input)), other];
  }

  /** The local source knows no owner, and has nothing for any. Its sessions are the caller's. */
  #forLocal<Input extends SessionFilter>(input: Input): Input {
    const { user, caller = user } = this.self;
    return input.owner?.trim().toLowerCase() === caller ? { ...input, owner: undefined } : input;
  }

  /** A server that cannot be used costs only its part of the result. One that is too old must not pass for empty. */
  async #askOther<T>(question: (except: Except | undefined) => Promise<T>): Promise<T | undefined> {
    // Only the ids of shared sessions are given away.
    const ids = (await this.local.idsIn(this.self.folders)).slice(0, MAX_EXCEPTED_IDS);
    try {
      return await question(ids.length > 0 ? { origin: this.self.origin, ids } : undefined);
    } catch (error) {
      if (!failedWith(error, 'unavailable', 'unauthorized', 'limit')) throw error;
      this.#warnings.add(`only this machine's sessions were looked at: ${error.message}`);
      return undefined;
    }
  }

  #join<S extends Session>(own: readonly S[], others: readonly S[]): Promise<S[]> {
    return joinSessions(this.local, this.self, own, others);
  }
}

/** Each side gave its best tier, and the better of the two decides. */
function bestMatches(sessions: readonly Session[], reference: string): Session[] {
  const best = Math.min(...new Set(sessions.map((session) => rankOfMatch(session, reference))));
  const matches = sessions.filter((session) => rankOfMatch(session, reference) === best);

  // The prefixes that this machine prints are unique only here, and must work when pasted.
  const { id } = splitReference(reference);
  const ownByPrefix = matches.filter(
    ({ remote, sessionId }) => !remote && sessionId !== id && sessionId.startsWith(id),
  );
  if (ownByPrefix.length === 0) return matches;
  const ownIds = new Set(ownByPrefix.map(({ sessionId }) => sessionId));
  return matches.filter(({ sessionId }) => ownIds.has(sessionId));
}
