import { nextOffsetOf } from '@confer/host';
import type { Family, ListInput, ListOutput, Relative, Session } from '@confer/protocol';
import type { ListingFilter } from '@confer/store';
import type { Context } from '../context.js';
import { openConversation } from '../conversation/open.js';
import { familyAround } from '../family.js';
import { placeOf, reachesExcluded, settleLocalFilter } from '../filters.js';
import { listingFilter } from '../listing/filter.js';
import { startsOf } from '../listing/present.js';
import type { LocalSource } from '../source.js';
import { forgottenSessions } from './forgotten.js';
import { LocalSessions } from './sessions.js';

/** The sessions that this machine's agents have saved, and the copies that Confer has kept of them. */
export function localSource(context: Context, local = new LocalSessions(context)): LocalSource {
  return {
    list: (input) => list(local, input),
    resolve: ({ session }) => local.resolve(session),
    open: async (session, options) => openConversation(context, await local.entry(session), options),
    family: (session) => family(local, session),
    search: async (input) => (await import('../search/search.js')).searchLocal(local, input),
    usage: async (input) => (await import('../usage/local.js')).localUsage(local, input),

    async idsIn(folders) {
      if (folders.length === 0) return [];
      const { sessions } = await local.refreshed();
      return (await sessions.find({ places: [placeOf(folders)], isExcluded: false })).map(({ id }) => id);
    },

    async idsLike(ids) {
      if (ids.length === 0) return [];
      const { sessions, survey } = await local.refreshed();
      const alike = await sessions.idsStartingWith(startsOf(ids));
      return [...alike, ...forgottenSessions(await survey.marks())].map(({ id }) => id);
    },
  };
}

async function list(local: LocalSessions, input: ListInput): Promise<ListOutput> {
  const settled = settleLocalFilter(local.context, input);
  const { sessions: stored, warnings } = await local.refreshed();
  const sessions = reachesExcluded(local.context, settled) ? await local.withExcluded() : stored;
  const matching = await listingFilter(local, settled, sessions);
  const shown = { ...matching, subagent: input.subagents ? undefined : false };
  const total = await sessions.count(shown);
  const withSubagents = await sessions.count(matching);
  return {
    sessions: await local.present(await sessions.find(shown, input)),
    total,
    nextOffset: nextOffsetOf(input, total),
    hiddenSubagents: withSubagents - total,
    filteredOut: (await sessions.count({})) - withSubagents,
    warnings: [...warnings],
  };
}

async function family(local: LocalSessions, session: Session): Promise<Family> {
  const relatives = await familyAround(asRelative(local, session), {
    withId: async (id) => (await findRelatives(local, { ids: [id] }))[0],
    childrenOf: (ids) => childrenOf(local, ids),
  });
  return { ...relatives, continuedIn: await continuationsOf(local, session.sessionId) };
}

/** A fork of one of them repeats its first prompt, and is left to that session's own family. */
export async function continuationsOf(local: LocalSessions, id: string): Promise<Relative[]> {
  const found = await findRelatives(local, { continuedFromId: id, subagent: false });
  return found.filter(({ relation }) => relation !== 'fork');
}

export async function childrenOf(local: LocalSessions, ids: readonly string[]): Promise<Relative[]> {
  const { sessions } = await local.refreshed();
  // An agent's sub-agents name a launched parent by the agent's own id.
  const nativeIds = (await sessions.find({ ids })).flatMap(({ nativeId }) => nativeId ?? []);
  return findRelatives(local, { parentIds: [...ids, ...nativeIds] });
}

export function asRelative(local: LocalSessions, session: Session): Relative {
  return { ...session, createdAt: local.listed(session).facts.createdAt };
}

async function findRelatives(local: LocalSessions, filter: ListingFilter): Promise<Relative[]> {
  const { sessions } = await local.refreshed();
  return (await local.present(await sessions.find(filter))).map((session) => asRelative(local, session));
}
