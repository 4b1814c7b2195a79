import { nextOffsetOf } from '@confer/host';
import {
  ConferError,
  type FindSessionInput,
  type ListInput,
  type ListOutput,
  type Relative,
  type Session,
} from '@confer/protocol';
import { foldName, MIN_PREFIX_LENGTH } from '@confer/resolver';
import type { PushedFilter, PushedSession } from '@confer/store';
import type { Context } from '../context.js';
import { storedMessages } from '../conversation/stored.js';
import { type Elsewhere, isAt, type Self, splitReference } from '../elsewhere/source.js';
import { familyAround } from '../family.js';
import { searchPushed } from './search.js';
import { presentPushed, pushedKey, visible } from './view.js';

const MAX_CANDIDATES = 50;
const MAX_CHILDREN = 501;

/** The sessions that were pushed to this store, as far as the caller may see them. */
export function pushedSource(context: Context, self: Self): Elsewhere {
  const { pushed } = context.shared;
  async function relatives(filter: PushedFilter): Promise<Relative[]> {
    const found = await pushed.find({ ...visible(context), ...filter }, { limit: MAX_CHILDREN });
    return (await presentPushed(context, found)).map((session, at) => ({
      ...session,
      createdAt: found[at]?.createdAt,
      settings: found[at]?.settings,
    }));
  }
  return {
    self,
    list: (input) => list(context, input),
    search: async (input) =>
      searchPushed(
        context,
        input,
        input.session === undefined ? undefined : await matches(context, { session: input.session }),
      ),
    candidates: async (input) => presentPushed(context, await matches(context, input)),
    async open(session) {
      const { key, total } = await storedAs(context, session);
      return { total, messages: (from) => storedMessages(pushed, key, from, total) };
    },
    async family(session) {
      const { key, owner, origin } = await storedAs(context, session);
      const [own = session] = await relatives({ keys: [key] });
      return familyAround(own, {
        withId: async (id) => (await relatives({ owner, origin, ids: [id] }))[0],
        childrenOf: (parentIds) => relatives({ owner, origin, parentIds }),
      });
    },
  };
}

export async function storedAs(
  context: Context,
  { owner, origin = '', kind, sessionId: id }: Session,
): Promise<PushedSession> {
  const keys = [pushedKey({ owner: owner ?? '', origin, kind, id })];
  const [stored] = await context.shared.pushed.find({ ...visible(context), keys });
  if (stored) return stored;
  throw new ConferError('not_found', `${id} is not a pushed session`);
}

async function list(context: Context, input: ListInput): Promise<ListOutput> {
  const { pushed } = context.shared;
  const matching = visible(context, input);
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

/** The resolver's four tiers, each as a query. */
async function matches(context: Context, { session: reference, except }: FindSessionInput): Promise<PushedSession[]> {
  const { kind, id, place } = splitReference(reference);
  const [name, whole] = [foldName(reference), reference.trim()];
  const byId = (filter: PushedFilter): [PushedFilter, string?] => [
    { ...filter, kinds: kind ? [kind] : undefined },
    place,
  ];
  const tiers: [PushedFilter, string?][] = [
    byId({ ids: [id] }),
    ...(id === whole ? [] : [[{ ids: [whole] }] as [PushedFilter]]),
    ...(id.length >= MIN_PREFIX_LENGTH ? [byId({ idPrefix: id })] : []),
    ...(name ? [[{ foldedName: name }] as [PushedFilter], [{ namePart: name }] as [PushedFilter]] : []),
  ];
  for (const [filter, at] of tiers) {
    const found = await context.shared.pushed.find(
      { ...visible(context, { except }), ...filter },
      { limit: at ? 1000 : MAX_CANDIDATES },
    );
    const here = found.filter((session) => !at || isAt(session, at));
    if (here.length > 0) return here.slice(0, MAX_CANDIDATES);
  }
  return [];
}
