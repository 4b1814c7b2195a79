// The operations that every source has. Each asks one source, whichever `core` has chosen for the caller.
import { callerOf, collectMessages } from '@confer/host';
import type {
  Family,
  FindSessionInput,
  ListInput,
  ListOutput,
  ReadInput,
  ReadOutput,
  SearchInput,
  SearchOutput,
  Session,
  SessionFilter,
  Transcript,
  UsageInput,
  UsageOutput,
} from '@confer/protocol';
import { type Context, withRepair } from './context.js';
import { selectWindow } from './conversation/window.js';
import { localSource } from './local/source.js';
import { findSession } from './references.js';
import type { LocalSource, SessionSource } from './source.js';

/** Runs an operation on the caller's source, and again on a new one should the derived data prove damaged. */
export function withSource<T>(context: Context, operation: (source: SessionSource) => Promise<T>): Promise<T> {
  return withRepair(context, async () => operation(await sourceFor(context, () => localSource(context))));
}

export async function sourceFor(context: Context, local: () => LocalSource): Promise<SessionSource> {
  return (await context.chooseSource?.(local)) ?? local();
}

export function listSessions(context: Context, input: ListInput): Promise<ListOutput> {
  return withSource(context, (source) => source.list(input));
}

/** The session that was active last. An agent that asks means another than its own, which is always the newest. */
export async function latestSession(
  context: Context,
  filter: Omit<SessionFilter, 'except'>,
): Promise<{ session: Session | null; warnings: string[] }> {
  const ownIds = [context.host.env.CONFER_SESSION_ID, callerOf(context.adapters, context.host)?.id];
  const { sessions, warnings } = await listSessions(context, { ...filter, limit: ownIds.length + 1 });
  return { session: sessions.find(({ sessionId }) => !ownIds.includes(sessionId)) ?? null, warnings };
}

export function searchSessions(context: Context, input: SearchInput): Promise<SearchOutput> {
  return withSource(context, (source) => source.search(input));
}

export function usage(context: Context, input: UsageInput): Promise<UsageOutput> {
  return withSource(context, (source) => source.usage(input));
}

export function resolveSession(
  context: Context,
  input: FindSessionInput,
): Promise<{ candidates: Session[]; nearMisses?: Session[] }> {
  return withSource(context, async (source) => {
    const { matches, nearMisses } = await source.resolve(input);
    return { candidates: matches, nearMisses };
  });
}

/** The tree that a session is in. */
export function sessionFamily(context: Context, input: FindSessionInput): Promise<Family> {
  return withSource(context, async (source) => {
    const { session } = await findSession(source, input);
    return source.family(session);
  });
}

export async function readSession(context: Context, input: ReadInput): Promise<ReadOutput> {
  return collectMessages(await streamSession(context, input));
}

/** `readSession` for sessions of any size: the messages arrive one by one. */
export function streamSession(context: Context, input: ReadInput): Promise<Transcript> {
  return withSource(context, async (source) => {
    const { session, warnings } = await findSession(source, { session: input.session });
    const conversation = await source.open(session, input);
    const { messages, ...selection } = await selectWindow(conversation, input);
    return { ...session, ...selection, warnings: [...warnings, ...conversation.warnings()], messages };
  });
}

/** The same context for operations that must not look beyond this machine. */
export function localOnly<Given extends Context>(context: Given): Given {
  return { ...context, chooseSource: undefined };
}
