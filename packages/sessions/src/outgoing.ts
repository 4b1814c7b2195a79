// What other packages need of this machine's sessions to push them, and to notice their changes.

import { statSync } from 'node:fs';
import { attempt, drain } from '@confer/host';
import type { ExtraFacts, SavedUsage, Session, SessionChange, SessionSettings } from '@confer/protocol';
import type { Entry } from './catalog/entry.js';
import { loadCatalog } from './catalog/load.js';
import { readerOf } from './catalog/revision.js';
import { changingFolders } from './changing-folders.js';
import { type Context, withRepair } from './context.js';
import { openConversation } from './conversation/open.js';
import type { Evidence } from './conversation/reconcile.js';
import { settingsOf } from './directory.js';
import { extraFactsOf } from './extra-facts.js';
import { placeOf, reachesExcluded } from './filters.js';
import { asListed } from './listing/rows.js';
import { forgottenSessions } from './local/forgotten.js';
import { LocalSessions } from './local/sessions.js';
import type { Conversation } from './source.js';

export interface Outgoing {
  session: Session;
  facts: Pick<
    SessionChange,
    'kind' | 'id' | 'nativeId' | 'name' | 'isTitled' | 'archived' | 'cwd' | 'parent' | 'createdAt' | 'updatedAt'
  > &
    ExtraFacts;
  /** Changes whenever its messages do. */
  revision: string;
  /** Changes with the code that reads it. */
  reader: string;
  /** It can be read, and its directory is not excluded. */
  mayLeave: boolean;
  modifiedAt(): number;
  open(): Promise<Conversation>;
  /** What its source shows of turns that were taken back. It takes a read of the whole source. */
  evidence(): Promise<Evidence>;
  settings(): Promise<SessionSettings>;
  usage(): Promise<SavedUsage | undefined>;
}

export interface OutgoingSessions {
  sessions: Outgoing[];
  isForgotten(kind: string, id: string): boolean;
  /** The folders in which a change to any session shows, those of the newest first. */
  changingFolders(): Promise<string[]>;
  warnings: string[];
}

/** The sessions in these project folders, or all. */
export async function outgoingSessions(context: Context, projects?: readonly string[]): Promise<OutgoingSessions> {
  const { refreshed, catalog, shown } = await withRepair(context, async () => {
    const local = new LocalSessions(context);
    const refreshed = await local.refreshed();
    const catalog = await loadCatalog(refreshed.survey, projects && (await keysIn(local, projects)));
    return { refreshed, catalog, shown: await local.present(catalog.entries.map(asListed)) };
  });
  const warnings = [...new Set([...refreshed.warnings, ...catalog.warnings])];
  const forgotten = new Set(forgottenSessions(catalog.marks).map(({ kind, id }) => `${kind}:${id}`));
  const sessions = catalog.entries.map((entry, at): Outgoing => {
    const session = shown[at] as Session;
    const { kind, id, nativeId, revision, mark } = entry;
    const { cwd, parent, createdAt, updatedAt, unreadable } = entry.facts;
    const isTitled = entry.facts.isTitled || mark?.name !== undefined;
    return {
      session,
      facts: {
        ...extraFactsOf(entry.facts),
        kind,
        id,
        nativeId,
        name: session.name,
        isTitled,
        archived: session.archived,
        cwd,
        parent,
        createdAt,
        updatedAt,
      },
      revision,
      reader: readerOf(entry.original ? revision : (entry.kept?.revision ?? '')),
      mayLeave: !entry.excluded && !unreadable,
      modifiedAt: () => attempt(() => statSync(entry.original?.source.path ?? '').mtimeMs) ?? 0,
      open: () => openConversation(context, entry, {}),
      evidence: () => evidenceOf(entry),
      settings: () => settingsOf(entry),
      usage: async () => (await import('./usage/current.js')).currentUsage(context.store, entry),
    };
  });
  return {
    sessions,
    isForgotten: (kind, id) => forgotten.has(`${kind}:${id}`),
    changingFolders: () => changingFolders(refreshed),
    warnings,
  };
}

async function keysIn(local: LocalSessions, projects: readonly string[]): Promise<string[]> {
  if (projects.length === 0) return [];
  const hasExcluded = projects.some((project) => reachesExcluded(local.context, { project }));
  const all = hasExcluded ? await local.withExcluded() : (await local.refreshed()).sessions;
  return (await all.find({ places: [placeOf(projects)] })).map(({ key }) => key);
}

async function evidenceOf({ original }: Entry): Promise<Evidence> {
  if (!original) return { rewinds: [], hasLosses: false };
  const reading = (await import('./conversation/original.js')).readOriginal(original);
  await drain(reading.messages);
  return { rewinds: reading.rewinds, hasLosses: reading.losses !== undefined };
}
