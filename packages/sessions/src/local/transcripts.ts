import type { FoldedMessage } from '@confer/adapter-kit';
import type { Session } from '@confer/protocol';
import type { ListedSession } from '@confer/store';
import { loadCatalog } from '../catalog/load.js';
import { type Context, withRepair } from '../context.js';
import { openConversation } from '../conversation/open.js';
import { LocalSessions } from './sessions.js';

/** This machine's sessions, for work on their tool calls, which only the agents' own files hold. */
export interface Transcripts {
  /** Those last active at this moment or later, newest first. */
  since(moment: string): Promise<ListedSession[]>;
  /** Without those that are gone by now. */
  open(sessions: readonly ListedSession[]): Promise<Transcript[]>;
  present(sessions: readonly ListedSession[]): Promise<Session[]>;
  warnings: string[];
}

interface Transcript {
  session: ListedSession;
  /** The files that hold its text as plain or JSON strings. Undefined where only a read can tell. */
  textFiles(): Promise<string[] | undefined>;
  /** With tool calls and results, and not masked. */
  messages(): AsyncIterable<FoldedMessage>;
}

export function withTranscripts<T>(context: Context, use: (transcripts: Transcripts) => Promise<T>): Promise<T> {
  return withRepair(context, async () => {
    const local = new LocalSessions(context);
    const { survey, warnings } = await local.refreshed();
    return use({
      since: async (moment) => (await local.withExcluded()).find({ since: moment, isUnreadable: false }),
      async open(sessions) {
        const { entries } = await loadCatalog(
          survey,
          sessions.map(({ key }) => key),
        );
        const byKey = new Map(entries.map((entry) => [entry.key, entry]));
        return sessions.flatMap((session) => {
          const entry = byKey.get(session.key);
          if (!entry?.original) return [];
          const { reader, source } = entry.original;
          return {
            session,
            textFiles: async () => reader.textFiles?.(source).catch(() => undefined),
            async *messages() {
              yield* (await openConversation(context, entry, { tools: true, mask: false })).messages(0);
            },
          };
        });
      },
      present: (sessions) => local.present(sessions),
      warnings,
    });
  });
}
