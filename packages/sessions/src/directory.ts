import { drain } from '@confer/host';
import { ConferError, type Relative, type Session, type SessionSettings } from '@confer/protocol';
import { localKey } from './catalog/discovery.js';
import type { Entry } from './catalog/entry.js';
import { type Context, withRepair } from './context.js';
import { LocalSessions } from './local/sessions.js';
import { asRelative, childrenOf, continuationsOf, localSource } from './local/source.js';
import { sourceFor } from './operations.js';
import { findSession } from './references.js';

/** After so many sessions were looked up one by one, a refresh is the cheaper way. */
const MAX_SINGLE_LOOKUPS = 8;

/** The sessions at one moment, for looking up many of them. */
export interface Directory {
  /** With `exact`, a part of a name is not enough. */
  find(reference: string, options?: { exact?: boolean }): Promise<Relative>;
  /** By Confer's id or the agent's. */
  byId(id: string): Promise<Relative | undefined>;
  /** Those that there are, in one query. */
  byIds(ids: string[]): Promise<Relative[]>;
  childrenOf(id: string): Promise<Relative[]>;
  /** The sessions that carry this one on, with a briefing. */
  continuationsOf(id: string): Promise<Relative[]>;
  /** What the agent last saved of its model, effort and permissions. It reads the whole session. */
  settingsOf(id: string): Promise<SessionSettings>;
}

export function openDirectory(context: Context, first?: LocalSessions): Directory {
  let local = first;
  let lookups = 0;
  function lookUp<T>(question: (local: LocalSessions) => Promise<T>): Promise<T> {
    let isRetry = false;
    return withRepair(context, async () => {
      if (!local || isRetry) local = new LocalSessions(context);
      isRetry = true;
      if (++lookups > MAX_SINGLE_LOOKUPS) await local.refreshed();
      return question(local);
    });
  }

  return {
    find: (reference, options) => lookUp(async (local) => asRelative(local, await local.find(reference, options))),
    byId: (id) =>
      lookUp(async (local) => {
        const session = await local.byId(id);
        return session && asRelative(local, session);
      }),
    byIds: (ids) =>
      lookUp(async (local) => {
        const { sessions } = await local.refreshed();
        const found = await local.present(await sessions.find({ ids }));
        return found.map((session) => asRelative(local, session));
      }),
    childrenOf: (id) => lookUp((local) => childrenOf(local, [id])),
    continuationsOf: (id) => lookUp((local) => continuationsOf(local, id)),
    settingsOf: (id) =>
      lookUp(async (local) => {
        const session = await local.byId(id);
        return settingsOf(session && (await local.entry(session)));
      }),
  };
}

/** The session that a reference means, on any machine, with a directory that holds its family. */
export function directoryAround(
  context: Context,
  reference: string,
): Promise<{ directory: Directory; session: Relative; warnings: string[] }> {
  return withRepair(context, async () => {
    let local: LocalSessions | undefined;
    const source = await sourceFor(context, () => {
      local = new LocalSessions(context);
      return localSource(context, local);
    });
    const { session, warnings } = await findSession(source, { session: reference });
    if (local && !session.remote)
      return { directory: openDirectory(context, local), session: asRelative(local, session), warnings };

    const { sessions } = await source.family(session);
    const byId = (id: string): Relative | undefined => sessions.find(({ sessionId }) => sessionId === id);
    const own = { ...byId(session.sessionId), ...session };
    const directory: Directory = {
      find: async () => own,
      byId: async (id) => byId(id),
      byIds: async (ids) => ids.flatMap((id) => byId(id) ?? []),
      childrenOf: async (id) => sessions.filter(({ parentSessionId }) => parentSessionId === id),
      continuationsOf: async (id) => (local ? continuationsOf(local, id) : []),
      settingsOf: async (id) => byId(id)?.settings ?? {},
    };
    return { directory, session: own, warnings };
  });
}

/** Whether the user has archived a session in Confer. No agent's store is looked at. */
export async function isArchivedByUser(context: Context, id: Session['sessionId']): Promise<boolean> {
  const marks = await context.store.marks.all();
  if (![...marks.values()].some(({ archived }) => archived)) return false;
  const launched = (await context.launched?.())?.find((session) => session.id === id);
  if (!launched) return context.adapters.some(({ kind }) => marks.get(localKey(kind, id))?.archived);
  const { kind, nativeId = id } = launched;
  return marks.get(localKey(kind, nativeId))?.archived ?? marks.get(localKey(kind, id))?.archived ?? false;
}

export async function settingsOf(entry: Entry | undefined): Promise<SessionSettings> {
  if (!entry?.original) return {};
  const reading = (await import('./conversation/original.js')).readOriginal(entry.original, { mask: false });
  try {
    await drain(reading.messages);
  } catch (error) {
    if (!ConferError.is(error)) throw error;
  }
  return reading.report.settings;
}
