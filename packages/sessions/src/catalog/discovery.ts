import { existsSync } from 'node:fs';
import type { Adapter } from '@confer/adapter-kit';
import { absolutePath, messageOf } from '@confer/host';
import { sessionKey } from '@confer/store';
import type { Context } from '../context.js';
import type { Original } from './entry.js';

export interface Discovery {
  kind: string;
  roots: string[];
  /** By session key. */
  originals: Map<string, Original>;
  problems: string[];
}

export function localKey(kind: string, id: string): string {
  return sessionKey({ origin: 'local', kind, id });
}

/** What one agent's stores hold. A failure is reported and never thrown, so it cannot hide other agents' sessions. */
export async function discover(context: Context, { kind, read: reader }: Adapter): Promise<Discovery> {
  const discovery: Discovery = { kind, roots: [], originals: new Map(), problems: [] };
  const { originals, problems } = discovery;
  if (!reader) return discovery;

  const configured = (context.config.roots[kind] ?? []).map((root) => absolutePath(context, root));
  for (const root of configured.filter((path) => !existsSync(path))) {
    problems.push(`${root}, from the setting roots.${kind}, does not exist`);
  }
  try {
    discovery.roots = [...new Set([...(await reader.roots(context.host)), ...configured])];
  } catch (error) {
    problems.push(messageOf(error));
  }
  for (const root of discovery.roots) {
    try {
      const listing = await reader.list(root, context.host);
      for (const problem of listing.problems) problems.push(problem);
      for (const source of listing.sources) {
        const key = localKey(kind, source.id);
        if (!originals.has(key)) originals.set(key, { reader, source });
      }
    } catch (error) {
      problems.push(`cannot list ${root}: ${messageOf(error)}`);
    }
  }
  return discovery;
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
