// What other packages need of this machine's sessions to push them, and to notice their changes.
import { statSync } from 'node:fs';
import { attempt } from '@confer/host';
import type { Session, SessionChange, SessionSettings } from '@confer/protocol';
import type { Entry } from './catalog/entry.js';
import { loadCatalog } from './catalog/load.js';
import { readerOf } from './catalog/revision.js';
import { Survey } from './catalog/survey.js';
import { type Context, withRepair } from './context.js';
import { openConversation } from './conversation/open.js';
import type { Evidence } from './conversation/reconcile.js';
import { settingsOf } from './directory.js';
import { overlay } from './listing/overlay.js';
import { present } from './listing/present.js';
import { asListed } from './listing/rows.js';
import { forgottenSessions } from './local/forgotten.js';
import type { Conversation } from './source.js';

export interface Outgoing {
  session: Session;
  facts: Pick<
    SessionChange,
    'kind' | 'id' | 'nativeId' | 'name' | 'isTitled' | 'archived' | 'cwd' | 'parent' | 'createdAt' | 'updatedAt'
  >;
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
}

export async function outgoingSessions(
  context: Context,
): Promise<{ sessions: Outgoing[]; isForgotten(kind: string, id: string): boolean; warnings: string[] }> {
  const survey = new Survey(context);
  const catalog = await withRepair(context, () => loadCatalog(survey));
  const warnings = [...survey.warnings, ...catalog.warnings];
  const forgotten = new Set(forgottenSessions(catalog.marks).map(({ kind, id }) => `${kind}:${id}`));
  const listed = catalog.entries.map(asListed);
  const all = overlay(
    undefined,
    listed.map((session) => ({ key: session.key, session })),
  );
  const shown = await present(all, listed);
  const sessions = catalog.entries.map((entry, at): Outgoing => {
    const session = shown[at] as Session;
    const { kind, id, nativeId, revision, mark } = entry;
    const { cwd, parent, createdAt, updatedAt, unreadable } = entry.facts;
    const isTitled = entry.facts.isTitled || mark?.name !== undefined;
    return {
      session,
      facts: {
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
    };
  });
  return { sessions, isForgotten: (kind, id) => forgotten.has(`${kind}:${id}`), warnings };
}

async function evidenceOf({ original }: Entry): Promise<Evidence> {
  if (!original) return { rewinds: [], hasLosses: false };
  const reading = (await import('./conversation/original.js')).readOriginal(original);
  for await (const _ of reading.messages);
  return { rewinds: reading.rewinds, hasLosses: reading.losses !== undefined };
}
