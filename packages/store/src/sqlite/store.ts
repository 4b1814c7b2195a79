import { join } from 'node:path';
import type { KeptState, SessionFacts, StoredMessage } from '../contract.js';
import type { Store } from '../store.js';
import { sqliteCatalog } from './catalog.js';
import { DerivedFile } from './derived.js';
import { durableFile } from './durable.js';
import { JOURNAL_MIGRATIONS, sqliteJournal } from './journal.js';
import { keptFile } from './kept.js';
import { dropReports, sqliteListing } from './listing.js';
import { withLock } from './lock.js';
import { MARKS_MIGRATIONS, sqliteMarks } from './marks.js';
import { PUSHED_MIGRATIONS, sqlitePushed } from './pushed.js';
import { dropDeletedWords, sqliteIndex } from './search-index.js';
import { sqliteShelf } from './shelf.js';
import { sqliteTokens } from './tokens.js';

/** The only part of a `CONFER_HOME` that a launched agent may write. */
export function journalFolder(home: string): string {
  return join(home, 'journal');
}

/** The store in a `CONFER_HOME`. Nothing is opened or created until it is needed. */
export function openSqliteStore(home: string): Store {
  const derived = new DerivedFile(join(home, 'cache', 'index.db'));
  const kept = keptFile(join(home, 'data', 'kept.db'));
  // Apart from the conversations, so that trouble with that far larger file cannot bring back what was forgotten.
  const marks = durableFile(join(home, 'data', 'marks.db'), MARKS_MIGRATIONS);

  const journal = durableFile(join(journalFolder(home), 'journal.db'), JOURNAL_MIGRATIONS);

  const pushed = durableFile(join(home, 'data', 'pushed.db'), PUSHED_MIGRATIONS);

  const exclusively: Store['exclusively'] = (body) =>
    withLock(join(home, 'cache', 'sync.lock'), () => derived.stamp() + kept.stamp(), body);

  return {
    catalog: sqliteCatalog(derived),
    listing: sqliteListing(derived, kept),
    index: sqliteIndex(derived),
    kept: sqliteShelf<KeptState, SessionFacts, StoredMessage>(kept),
    marks: sqliteMarks(marks),
    journal: sqliteJournal(journal),
    home,
    pushed: sqlitePushed(pushed),
    tokens: sqliteTokens(pushed),
    upkeep: {
      verify: async () => (await import('./upkeep.js')).verify({ kept, marks, journal, pushed }),
      salvage: async (key) => (await import('./upkeep.js')).salvage(kept, key),
      rebuildKept: async () => (await import('./upkeep.js')).rebuildKept(kept),
    },
    exclusively,
    discardDerived: () => derived.discard(exclusively),
    async scrub() {
      if (derived.size() > 0) {
        await derived.write(dropReports);
        await derived.write(dropDeletedWords);
      }
      for (const file of [derived, kept, marks]) await file.vacuum();
    },
    usage: async () => ({
      derivedBytes: derived.size(),
      durableBytes: kept.size() + marks.size() + journal.size() + pushed.size(),
    }),
    async close() {
      for (const file of [derived, kept, marks, journal, pushed]) file.close();
    },
  };
}
