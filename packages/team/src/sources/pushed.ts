import { nextOffsetOf } from '@confer/host';
import type { Except, FindSessionInput, ListInput, ListOutput, Relative } from '@confer/protocol';
import {
  type Context,
  familyAround,
  findNearMisses,
  findSession,
  matchIds,
  matchNames,
  type Resolution,
  type SessionSource,
  storedMessages,
  type Table,
} from '@confer/sessions';
import type { PushedFilter, PushedSession } from '@confer/store';
import { presentPushed } from '../pushed/present.js';
import { maskPushedAgain } from '../pushed/remask.js';
import { searchPushed } from '../pushed/search.js';
import { usageOfPushed } from '../pushed/usage.js';
import { findStored, passing, visible } from '../pushed/visible.js';
import { isAt } from './machines.js';
import { portableFilter } from './portable.js';
import { unavailableDetails } from './unavailable.js';

const MAX_CANDIDATES = 50;
/** Of the sessions that share an id, or a start of one, so many are looked through for the one on a named machine. */
const MAX_LOOKED_THROUGH = 1000;
/** One more than a family holds, which shows that it was cut. */
const MAX_CHILDREN = 501;

/** The sessions that were pushed to this store, as far as the caller may see them. */
export async function pushedSource(context: Context): Promise<SessionSource> {
  const { pushed } = context.shared;
  await maskPushedAgain(pushed);

  async function findNamed({ session, except }: Partial<FindSessionInput>): Promise<PushedSession | undefined> {
    if (session === undefined) return undefined;
    return findStored(context, (await findSession(source, { session, except })).session);
  }

  const source: SessionSource = {
    list: (input) => list(context, portableFilter(context, input)),
    resolve: ({ session, except }) => resolve(context, session, except),
    async search(given) {
      const input = portableFilter(context, given);
      return searchPushed(context, input, await findNamed(input));
    },
    async open(session, options) {
      const { key, total } = await findStored(context, session);
      return {
        total,
        atLeast: total,
        messages: (from) => storedMessages(pushed, key, from, total),
        warnings: () => unavailableDetails(session.machine, options),
      };
    },
    async usage(given) {
      const input = portableFilter(context, given);
      return usageOfPushed(context, input, await findNamed(input));
    },
    async family(session) {
      const { key, owner, origin } = await findStored(context, session);
      const [own = session] = await findRelatives(context, { keys: [key] });
      return familyAround(own, {
        withId: async (id) => (await findRelatives(context, { owner, origin, ids: [id] }))[0],
        childrenOf: (parentIds) => findRelatives(context, { owner, origin, parentIds }),
      });
    },
  };
  return source;
}

async function list(context: Context, input: ListInput): Promise<ListOutput> {
  const { pushed } = context.shared;
  const matching = await passing(context, input);
  const shown = { ...matching, subagent: input.subagents ? undefined : false };
  const [page, total, withSubagents, all] = await Promise.all([
    pushed.find(shown, input),
    pushed.count(shown),
    pushed.count(matching),
    pushed.count(visible(context, { except: input.except })),
  ]);
  return {
    sessions: await presentPushed(context, page),
    total,
    nextOffset: nextOffsetOf(input, total),
    hiddenSubagents: withSubagents - total,
    filteredOut: all - withSubagents,
    warnings: [],
  };
}

async function resolve(context: Context, reference: string, except: Except | undefined): Promise<Resolution> {
  const table: Table<PushedSession> = {
    find: (filter, limit = MAX_LOOKED_THROUGH) =>
      context.shared.pushed.find({ ...visible(context, { except }), ...filter }, { limit }),
    identify: (session) => session,
    isAt,
  };
  const byId = await matchIds(table, reference);
  const matches = byId.length > 0 ? byId : await matchNames(table, reference);
  const nearMisses = matches.length > 0 ? [] : await findNearMisses(table, reference);
  return {
    matches: await presentPushed(context, matches.slice(0, MAX_CANDIDATES)),
    nearMisses: await presentPushed(context, nearMisses),
    warnings: [],
  };
}

async function findRelatives(context: Context, filter: PushedFilter): Promise<Relative[]> {
  const found = await context.shared.pushed.find({ ...visible(context), ...filter }, { limit: MAX_CHILDREN });
  const shown = await presentPushed(context, found);
  return shown.map((session, at) => ({ ...session, createdAt: found[at]?.createdAt, settings: found[at]?.settings }));
}
