// This machine's sessions, as the search engine sees them: the index where it is current, and else the agents' files.
// The snapshot holds every session that the index is not current for. The others are only ever queried.

import type { FoldedMessage } from '@confer/adapter-kit';
import { CannotWrite, count, failedWith, withHint } from '@confer/host';
import type { ConferError, Detail } from '@confer/protocol';
import type { Corpus, SearchPlan, ToolText } from '@confer/search';
import type { IndexState, ListedSession, Store } from '@confer/store';
import type { Entry } from '../catalog/entry.js';
import { loadCatalog } from '../catalog/load.js';
import { isCurrent } from '../catalog/revision.js';
import { keptMessages } from '../conversation/kept.js';
import { TOOL_DETAILS } from '../conversation/open.js';
import { resumePoint } from '../conversation/stored.js';
import { narrowed } from '../filters.js';
import { overlay } from '../listing/overlay.js';
import { asListed } from '../listing/rows.js';
import type { LocalSessions } from '../local/sessions.js';
import type { Snapshot } from '../sync/snapshot.js';
import { decliningCommonWords } from './common-words.js';
import type { ExcludedSessions } from './excluded.js';
import { countScope, scopeOf } from './scope.js';

const MAX_LOOKED_UP = 5000;

/** With `only`, the search is of that one session. */
export async function localCorpus(
  local: LocalSessions,
  snapshot: Snapshot,
  plan: SearchPlan,
  { only, ruledOut, unnamed }: { only: ListedSession | undefined } & Omit<ExcludedSessions, 'needed'>,
): Promise<Corpus> {
  const { context } = local;
  const { store } = context;
  const { catalog, states, refreshed } = snapshot;
  // Excluded sessions are stored without their names.
  const excluded = catalog.entries.filter((entry) => entry.excluded).map(asListed);
  const all = overlay(
    refreshed.sessions,
    excluded.map((session) => ({ key: session.key, session })),
  );

  const scope = await scopeOf(local, all, plan, only);
  const { picked, covered } = scope;

  const entries = new Map([...unnamed, ...catalog.entries].map((entry) => [entry.key, entry]));
  async function coveredKeys(some: Entry[]): Promise<Set<string>> {
    if (some.length === 0) return new Set();
    const keys = some.map(({ key }) => key);
    const found = await all.find(narrowed(covered, keys));
    return new Set(found.map(({ key }) => key));
  }
  const isIndexed = (entry: Entry): boolean => isCurrent(states.get(entry.key), entry);
  const needsReading = (entry: Entry): boolean =>
    !isIndexed(entry) && (entry.kept !== undefined || !ruledOut.has(entry.key));
  const unindexed = await coveredKeys([...entries.values()].filter(needsReading));
  const damaged = await coveredKeys(
    catalog.entries.filter((entry) => isIndexed(entry) && states.get(entry.key)?.losses),
  );
  const failures = new Map<string, ConferError>();
  const missingCopies = new Map<string, ConferError>();

  return {
    index: decliningCommonWords(store.index),

    async sessions(asked, limit) {
      const newest = limit === undefined ? undefined : await all.find(narrowed(covered, asked), { limit });
      const keys = newest?.map(({ key }) => key) ?? asked;
      // One pass over all rows is quicker than a look-up of very many.
      const wanted = keys && keys.length > MAX_LOOKED_UP ? new Set(keys) : undefined;
      const rows = await all.outlines(wanted ? covered : narrowed(covered, keys));
      const found = wanted ? rows.filter(({ key }) => wanted.has(key)) : rows;
      const unknown = found.flatMap(({ key, total }) => (total === undefined && !entries.has(key) ? key : []));
      const stored = unknown.length > 0 ? await store.index.states(unknown) : new Map<string, IndexState>();
      return found.map(({ key, title, cwd, updatedAt, total }) => {
        const indexed = total ?? (states.get(key) ?? stored.get(key))?.total ?? 0;
        return { key, title, cwd, updatedAt, total: indexed };
      });
    },

    size: () => all.count(covered),

    async present(keys) {
      const found = new Map((await all.find({ keys })).map((session) => [session.key, session]));
      return local.present(
        keys.flatMap((key) => found.get(key) ?? []),
        all,
      );
    },

    originals: {
      unindexed,
      titles: () => all.titles(covered),
      async toolFilter(fragments) {
        // Tool text is in no index, so any session may have to be read.
        const whole = catalog.keys ? await loadCatalog(refreshed.survey, picked.keys) : catalog;
        const originals = new Map(whole.entries.map((entry) => [entry.key, entry]));
        const mayHold = (await import('./raw-filter.js')).holdingAll(fragments);
        return async (key) => {
          const entry = originals.get(key);
          const isWorthReading = await mayHold(entry?.original);
          if (entry && isWorthReading && !entries.has(key)) entries.set(key, entry);
          return isWorthReading;
        };
      },
      async read(key, tools, use) {
        const entry = entries.get(key);
        if (!entry) return undefined;
        try {
          const { result, hasLosses, copyFailure } = await read(store, entry, states.get(key), tools, use);
          if (copyFailure) missingCopies.set(key, copyFailure);
          if (hasLosses) damaged.add(key);
          return result;
        } catch (error) {
          if (!failedWith(error, 'unreadable', 'unavailable')) throw error;
          failures.set(key, error);
          return undefined;
        }
      },
      onProgress: (done, total) => context.onProgress?.({ stage: 'Searching sessions', done, total }),
    },

    async coverage() {
      const warnings = [
        ...new Set([...refreshed.warnings, ...catalog.warnings]),
        ...[...failures.values(), ...missingCopies.values()].map(withHint),
        ...(await unsavedNotice(snapshot)),
      ];
      if (damaged.size > 0) {
        warnings.push(`parts of ${count(damaged.size, 'session')} could not be read; \`confer doctor\` says which`);
      }
      const withoutTools = plan.input.tools ? await all.count({ ...covered, isKeptOnly: true }) : 0;
      if (withoutTools > 0) warnings.push(`tool text is unavailable in ${count(withoutTools, 'kept session')}`);

      const { searched, ...notSearched } = await countScope(all, scope, failures.size);
      const [caller] = scope.caller ? await local.present([scope.caller], all) : [];
      return {
        resolvedSessionId: only?.id ?? null,
        searchedSessions: searched,
        notSearched: { ...notSearched, caller: caller?.ref ?? null },
        warnings,
      };
    },
  };
}

async function read<T>(
  store: Store,
  entry: Entry,
  state: IndexState | undefined,
  tools: ToolText | undefined,
  use: (messages: AsyncIterable<FoldedMessage>) => Promise<T>,
): Promise<{ result: T; hasLosses?: boolean; copyFailure?: ConferError }> {
  const { key, original } = entry;
  if (!original) return { result: await use(keptMessages(store, key, entry.kept)) };
  const resume = tools ? undefined : await resumePoint(store, entry, state);
  const wants = tools && (({ type, text }: Detail) => TOOL_DETAILS.includes(type) && tools.concerns(text));
  const { readWhole } = await import('../conversation/whole.js');
  const reading = readWhole(store, entry, original, { resume, wants });
  const result = await use(reading.messages);
  return { result, hasLosses: reading.losses !== undefined, copyFailure: reading.copyFailure };
}

/** A few unindexed sessions cost little, so an index that merely cannot be written is no news. */
async function unsavedNotice({ failure, catalog, states, refreshed }: Snapshot): Promise<string[]> {
  if (!failure) return [];
  const unindexed = catalog.entries.filter(({ key }) => !states.has(key)).length;
  const areFew = unindexed * 4 < (await refreshed.sessions.count({}));
  const isDiskFull = failure instanceof CannotWrite && failure.isDiskFull;
  if (areFew && !isDiskFull) return [];
  return [
    `searched without a full index (${failure.message}); run \`confer sync\` where it can write, to make searches fast`,
  ];
}
