import { failedWith } from '@confer/host';
import type { SavedUsage, UsageInput, UsageOutput } from '@confer/protocol';
import type { ListedSession, ListingQueries } from '@confer/store';
import { withDayAsDates } from '../activity.js';
import type { Entry } from '../catalog/entry.js';
import { loadCatalog } from '../catalog/load.js';
import { isCurrent } from '../catalog/revision.js';
import { settleLocalFilter } from '../filters.js';
import { listingFilter } from '../listing/filter.js';
import type { LocalSessions } from '../local/sessions.js';
import { synchronize } from '../sync/sync.js';
import { rememberedReport } from './remembered.js';
import { reportUsage } from './report.js';
import type { UsageLedger, UsageSubject } from './tree.js';

/** So many notes are parsed at a time. */
const NOTES_AT_ONCE = 5000;

type Subject = UsageSubject & { listed: ListedSession };

/** A report on many sessions brings the index up to date first, as a search does. One on a single session writes nothing. */
export async function localUsage(local: LocalSessions, given: UsageInput): Promise<UsageOutput> {
  const { context } = local;
  const input = withDayAsDates(settleLocalFilter(context, given));
  const refreshed = await local.refreshed();
  const warnings: string[] = [];

  if (input.session !== undefined) {
    const session = subjectOf(local.listed(await local.find(input.session)));
    const entriesAmong = async (keys: string[]): Promise<Entry[]> =>
      (await loadCatalog(refreshed.survey, keys)).entries;
    const report = await reportUsage(ledgerOf(local, refreshed.sessions, entriesAmong, warnings), [session], input);
    return { ...report, warnings };
  }

  const sessions = await local.withExcluded();
  // These two pick calls: a session that went on later may still have some that count.
  const filter = await listingFilter(local, { ...input, until: undefined, on: undefined }, sessions);
  const remembered = rememberedReport(context, refreshed, input, filter);
  const known = await remembered?.find();
  if (known) return known;

  const chosen = await sessions.find(filter);
  const alsoKeys = chosen.flatMap(({ key, isExcluded }) => (isExcluded ? key : []));
  const { catalog, states } = await synchronize(context, refreshed, { alsoKeys });
  const behind = catalog.entries.filter((entry) => !isCurrent(states.get(entry.key), entry));
  async function behindAmong(keys: string[]): Promise<Entry[]> {
    const wanted = new Set(keys);
    return behind.filter(({ key }) => wanted.has(key));
  }
  const report = await reportUsage(ledgerOf(local, sessions, behindAmong, warnings), chosen.map(subjectOf), input);
  const allWarnings = [...new Set([...refreshed.warnings, ...catalog.warnings, ...warnings])];
  // What is missing from the index is tried again next time, and nothing of an excluded session may be stored.
  const isComplete = behind.every(({ facts }) => facts.unreadable) && warnings.length === 0;
  if (isComplete && alsoKeys.length === 0) await remembered?.save(report);
  return { ...report, warnings: allWarnings };
}

/** `toRead` picks the sessions for which the index may be behind. */
function ledgerOf(
  local: LocalSessions,
  sessions: ListingQueries,
  toRead: (keys: string[]) => Promise<Entry[]>,
  warnings: string[],
): UsageLedger<Subject> {
  const { store, onProgress } = local.context;
  return {
    withIds: async (ids) => (await sessions.find({ ids })).map(subjectOf),
    subagentsOf: async (parentIds) => (await sessions.find({ parentIds, subagent: true })).map(subjectOf),
    present: (subjects) => local.present(subjects.map(({ listed }) => listed)),

    async usageOf(subjects) {
      const keys = subjects.map(({ key }) => key);
      const usage = new Map<string, SavedUsage | undefined>();
      const entries = (await toRead(keys)).filter(({ facts }) => !facts.unreadable);
      for (const [done, entry] of entries.entries()) {
        onProgress?.({ stage: 'Reading sessions', done, total: entries.length });
        try {
          usage.set(entry.key, await (await import('./current.js')).currentUsage(store, entry));
        } catch (error) {
          if (!failedWith(error, 'unreadable')) throw error;
          warnings.push(`not counted: ${error.message}`);
        }
      }
      const indexed = keys.filter((key) => !usage.has(key));
      for (let at = 0; at < indexed.length; at += NOTES_AT_ONCE) {
        for (const [key, note] of await store.index.notes(indexed.slice(at, at + NOTES_AT_ONCE)))
          usage.set(key, note.usage);
      }
      return usage;
    },
  };
}

function subjectOf(listed: ListedSession): Subject {
  const { key, kind, id, nativeId, facts } = listed;
  const { cwd, parent, createdAt, updatedAt } = facts;
  return { key, kind, id, nativeId, cwd, parent, createdAt, updatedAt, listed };
}
