// This machine's sessions, as the search engine sees them: the index where it is current, and else the agents' files.

import type { FoldedMessage } from '@confer/adapter-kit';
import { callerOf, count } from '@confer/host';
import { ConferError, type Detail } from '@confer/protocol';
import type { Corpus, CorpusSession, SearchPlan, ToolText } from '@confer/search';
import { type Entry, isArchived, nameOf } from '../catalog/entry.js';
import { present } from '../catalog/references.js';
import { isCurrent } from '../catalog/revision.js';
import type { Context } from '../context.js';
import { keptMessages } from '../conversation/kept.js';
import { TOOL_DETAILS } from '../conversation/open.js';
import { resumePoint } from '../conversation/stored.js';
import type { Snapshot } from '../sync/sync.js';

export function localCorpus(
  context: Context,
  snapshot: Snapshot,
  picked: Entry[],
  passes: (entry: Entry) => boolean,
  { input, scope }: SearchPlan,
): Corpus {
  const { store } = context;
  const { catalog, states } = snapshot;
  const caller = input.session === undefined ? callerOf(context.adapters, context.host) : undefined;
  const passing = picked.filter(passes);
  const inScope = passing.filter((entry) => scope === 'all' || isArchived(entry) === (scope === 'archived'));
  const own = inScope.find(
    ({ kind, id }) => id === context.host.env.CONFER_SESSION_ID || (kind === caller?.kind && id === caller.id),
  );
  const others = inScope.filter((entry) => entry !== own);
  const readable = others.filter(({ facts }) => !facts.unreadable);
  const covered = new Map(readable.map((entry) => [entry.key, entry]));
  const entryOf = (key: string): Entry => covered.get(key) as Entry;

  const unindexed = new Set(readable.flatMap((entry) => (isCurrent(states.get(entry.key), entry) ? [] : entry.key)));
  const damaged = new Set([...covered.keys()].filter((key) => !unindexed.has(key) && states.get(key)?.losses));
  const failures = new Map<string, ConferError>();
  const missingCopies = new Map<string, ConferError>();

  function sessionOf(entry: Entry): CorpusSession {
    const { key, facts } = entry;
    return {
      key,
      title: titleOf(entry),
      cwd: facts.cwd,
      updatedAt: facts.updatedAt,
      total: states.get(key)?.total ?? 0,
    };
  }

  async function read<T>(
    entry: Entry,
    tools: ToolText | undefined,
    use: (messages: AsyncIterable<FoldedMessage>) => Promise<T>,
  ): Promise<T> {
    const { key, original } = entry;
    if (!original) return use(keptMessages(store, key, entry.kept));
    const resume = tools ? undefined : await resumePoint(store, entry, states.get(key));
    const wants = tools && (({ type, text }: Detail) => TOOL_DETAILS.includes(type) && tools.concerns(text));
    const { readWhole } = await import('../conversation/whole.js');
    const reading = readWhole(store, entry, original, { resume, wants });
    const result = await use(reading.messages);
    if (reading.copyFailure) missingCopies.set(key, reading.copyFailure);
    if (reading.losses) damaged.add(key);
    return result;
  }

  return {
    index: store.index,
    sessions: async (keys) => (keys?.flatMap((key) => covered.get(key) ?? []) ?? readable).map(sessionOf),
    present: async (keys) => keys.map((key) => present(catalog, entryOf(key))),

    originals: {
      unindexed,
      async titles() {
        const titles = new Map<string, string>();
        for (const entry of readable) {
          const title = titleOf(entry);
          if (title) titles.set(entry.key, title);
        }
        return titles;
      },
      async toolFilter(fragments) {
        const mayHold = (await import('./raw-filter.js')).originalFilter(fragments);
        return (key) => mayHold(entryOf(key).original);
      },
      async read(key, tools, use) {
        try {
          return await read(entryOf(key), tools, use);
        } catch (error) {
          if (!ConferError.is(error) || (error.code !== 'unreadable' && error.code !== 'unavailable')) throw error;
          failures.set(key, error);
          return undefined;
        }
      },
      onProgress: (done, total) => context.onProgress?.({ stage: 'Searching sessions', done, total }),
    },

    async coverage() {
      const warnings = [
        ...catalog.warnings,
        ...[...failures.values(), ...missingCopies.values()].map(explain),
        ...unsavedNotice(snapshot),
      ];
      if (damaged.size > 0) {
        warnings.push(`parts of ${count(damaged.size, 'session')} could not be read; \`confer doctor\` says which`);
      }
      const withoutTools = input.tools ? readable.filter(({ original }) => !original).length : 0;
      if (withoutTools > 0) warnings.push(`tool text is unavailable in ${count(withoutTools, 'kept session')}`);
      return {
        resolvedSessionId: input.session === undefined ? null : (picked[0]?.id ?? null),
        searchedSessions: readable.length - failures.size,
        notSearched: {
          outOfScope: passing.length - inScope.length,
          filteredOut: picked.length - passing.length,
          unreadable: others.length - readable.length + failures.size,
          caller: own ? present(catalog, own).ref : null,
        },
        warnings,
      };
    },
  };
}

function titleOf(entry: Entry): string | undefined {
  return entry.facts.isTitled || entry.mark?.name !== undefined ? nameOf(entry) : undefined;
}

function explain({ message, hint }: ConferError): string {
  return hint ? `${message}; ${hint}` : message;
}

/** A few unindexed sessions cost little, so an index that merely cannot be written is no news. */
function unsavedNotice({ failure, catalog, states }: Snapshot): string[] {
  const unindexed = catalog.entries.filter(({ key }) => !states.has(key)).length;
  if (!failure || (unindexed * 4 < catalog.entries.length && !/full|space/i.test(failure.message))) return [];
  return [
    `searched without a full index (${failure.message}); run \`confer sync\` where it can write, to make searches fast`,
  ];
}
