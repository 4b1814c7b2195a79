import { ConferError, type Session, type SessionSettings } from '@confer/protocol';
import type { Entry } from './catalog/entry.js';
import { loadCatalog } from './catalog/load.js';
import { findSession, present } from './catalog/references.js';
import { type Context, withRepair } from './context.js';

/** The sessions at one moment, for looking up many of them. */
export interface Directory {
  /** With `exact`, a part of a name is not enough. */
  find(reference: string, options?: { exact?: boolean }): Session;
  /** By Confer's id or the agent's. */
  byId(id: string): Session | undefined;
  childrenOf(id: string): Session[];
  createdAt(id: string): string | undefined;
  /** What the agent last saved of its model, effort and permissions. It reads the whole session. */
  settingsOf(id: string): Promise<SessionSettings>;
}

export async function openDirectory(context: Context): Promise<Directory> {
  const catalog = await withRepair(context, () => loadCatalog(context));
  const entries = new Map(
    catalog.entries.flatMap((entry): [string, Entry][] => [
      [entry.nativeId ?? entry.id, entry],
      [entry.id, entry],
    ]),
  );
  return {
    find: (reference, options) => present(catalog, findSession(catalog, reference, options)),
    byId(id) {
      const entry = entries.get(id);
      return entry && present(catalog, entry);
    },
    childrenOf: (id) =>
      catalog.entries
        .filter(({ facts }) => entries.get(facts.parent?.id ?? '')?.id === id)
        .map((entry) => present(catalog, entry)),
    createdAt: (id) => entries.get(id)?.facts.createdAt,
    settingsOf: (id) => settingsOf(entries.get(id)),
  };
}

export async function settingsOf(entry: Entry | undefined): Promise<SessionSettings> {
  if (!entry?.original) return {};
  const reading = (await import('./conversation/original.js')).readOriginal(entry.original, { mask: false });
  try {
    for await (const _ of reading.messages);
  } catch (error) {
    if (!ConferError.is(error)) throw error;
  }
  return reading.report.settings;
}
