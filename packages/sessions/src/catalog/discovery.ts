import { existsSync } from 'node:fs';
import type { Adapter, ReadCapability, Source } from '@confer/adapter-kit';
import { absolutePath, messageOf } from '@confer/host';
import { type ListedSession, sessionKey } from '@confer/store';
import type { Context } from '../context.js';
import type { Original } from './entry.js';

export interface Discovery {
  kind: string;
  reader: ReadCapability | undefined;
  roots: string[];
  /** Root by root. Where two have one id, the first counts. */
  sources: Source[];
  problems: string[];
}

export function localKey(kind: string, id: string): string {
  return sessionKey({ origin: 'local', kind, id });
}

/** What one agent's stores hold. A failure is reported and never thrown, so it cannot hide other agents' sessions. */
export async function discover(context: Context, { kind, read: reader }: Adapter): Promise<Discovery> {
  const discovery: Discovery = { kind, reader, roots: [], sources: [], problems: [] };
  const { problems } = discovery;
  if (!reader) return discovery;

  discovery.roots = await findRoots(context, kind, reader, problems);
  for (const root of discovery.roots) {
    try {
      const listing = await reader.list(root, context.host);
      for (const problem of listing.problems) problems.push(problem);
      discovery.sources = discovery.sources.concat(listing.sources);
    } catch (error) {
      problems.push(`cannot list ${root}: ${messageOf(error)}`);
    }
  }
  return discovery;
}

/** By session key: all originals, or those whose ids are wanted. */
export function originalsOf(
  { kind, reader, sources }: Discovery,
  isWanted?: (id: string) => boolean,
): Map<string, Original> {
  const originals = new Map<string, Original>();
  if (!reader) return originals;
  for (const source of sources) {
    if (isWanted && !isWanted(source.id)) continue;
    const key = localKey(kind, source.id);
    if (!originals.has(key)) originals.set(key, { reader, source });
  }
  return originals;
}

/** A text that stays the same while an agent's stores hold the same. Undefined where only a listing can tell. */
export async function stampStores(context: Context, { kind, read: reader }: Adapter): Promise<string | undefined> {
  if (!reader?.stamp) return undefined;
  const problems: string[] = [];
  const stamps: unknown[] = [reader.version];
  for (const root of await findRoots(context, kind, reader, problems)) {
    // The listing that follows a failure says what is wrong.
    const stamp = await reader.stamp(root, context.host).catch(() => undefined);
    if (stamp === undefined) return undefined;
    stamps.push(root, stamp);
  }
  return problems.length > 0 ? undefined : JSON.stringify(stamps);
}

/** A session's original as it is now, if it is still where it was last seen and its adapter can tell. */
export async function recheck(context: Context, session: ListedSession): Promise<Original | undefined> {
  const { kind, id, nativeId = id, path } = session;
  const reader = context.adapters.find((adapter) => adapter.kind === kind)?.read;
  if (!reader?.recheck || path === undefined) return undefined;
  for (const root of await findRoots(context, kind, reader, [])) {
    const source = await reader.recheck({ id: nativeId, path }, root, context.host).catch(() => undefined);
    if (source) return { reader, source };
  }
  return undefined;
}

/** The agent's own roots, and then those in the settings. What is wrong with them is added to `problems`. */
export async function findRoots(
  context: Context,
  kind: string,
  reader: ReadCapability,
  problems: string[],
): Promise<string[]> {
  const configured = (context.config.roots[kind] ?? []).map((root) => absolutePath(context, root));
  for (const root of configured.filter((path) => !existsSync(path))) {
    problems.push(`${root}, from the setting roots.${kind}, does not exist`);
  }
  try {
    return [...new Set([...(await reader.roots(context.host)), ...configured])];
  } catch (error) {
    problems.push(messageOf(error));
    return [];
  }
}

/** What the settings name and Confer cannot use. */
export function settingProblems({ adapters, adapterProblems = [], config }: Context): string[] {
  const kinds = adapters.map(({ kind }) => kind);
  const strangers = Object.keys(config.roots).filter((kind) => !kinds.includes(kind));
  return [
    ...adapterProblems,
    ...strangers.map((kind) => `the setting roots.${kind} is not used, as the agents are ${kinds.join(', ')}`),
  ];
}
