import { availableParallelism } from 'node:os';
import { failedWith } from '@confer/host';
import type { ConferError } from '@confer/protocol';
import type { Bookmark, IndexedMessage, IndexState } from '@confer/store';
import type { Entry } from '../catalog/entry.js';
import { stampOf } from '../catalog/revision.js';
import type { Context } from '../context.js';
import { keptMessages } from '../conversation/kept.js';
import type { Resume } from '../conversation/original.js';
import { resumePoint } from '../conversation/stored.js';
import { mayExceed, readWhole } from '../conversation/whole.js';
import { usageMerger } from '../usage/current.js';
import { Batch } from './batch.js';
import { type Indexable, indexable, indexableReading } from './indexable.js';
import type { Delta } from './keep.js';
import type { ReadAhead } from './read-ahead.js';

/** Fewer new sessions than this are read before a worker thread would have started. */
const MIN_SESSIONS_FOR_WORKER = 50;

/** The worker, with the sessions of its jobs in their order. */
type Helper = ReadAhead & { entries: Entry[] };

interface Turn {
  entry: Entry;
  fromWorker?: Indexable;
}

/**
 * Brings the index up to date for `entries`, and `states` with it. `committed` follows each commit.
 * It gives the errors of the sessions that could not be read.
 */
export async function updateIndex(
  context: Context,
  entries: readonly Entry[],
  states: Map<string, IndexState>,
  committed: (deltas: Map<string, Delta | undefined>) => Promise<void>,
): Promise<ConferError[]> {
  const { store } = context;
  const deltas = new Map<string, Delta>();
  const batch = new Batch<IndexState, Bookmark, IndexedMessage>(store.index, async (changes) => {
    for (const { key, state } of changes) if (state) states.set(key, state);
    await committed(new Map(changes.map(({ key }) => [key, deltas.get(key)])));
  });
  const worker = await startWorker(
    context,
    entries.filter((entry) => !states.has(entry.key) && !needsCopy(entry)),
  );
  const failures: ConferError[] = [];

  function read(entry: Entry, resume: Resume | undefined): Indexable {
    if (!entry.original) return indexable(keptMessages(store, entry.key, entry.kept));
    return indexableReading(readWhole(store, entry, entry.original, { resume }));
  }

  async function update({ entry, fromWorker }: Turn): Promise<void> {
    const { key, revision, original, kept } = entry;
    const earlier = states.get(key);
    const resume = original && (await resumePoint(store, entry, earlier));
    const withEarlierUsage = await usageMerger(store, entry, earlier);
    const conversation = fromWorker ?? read(entry, resume);
    // Until its last change is written, nothing that the index holds of this session can be trusted.
    states.delete(key);
    let [total, characters] = [0, 0];
    let step = await conversation.next();
    for (; !step.done; step = await conversation.next()) {
      await batch.add(key, step.value);
      total = step.value.index + 1;
      characters += step.value.text.length;
    }
    const { resumed, losses, checkpoint, exceedsSource = original ? undefined : kept?.exceedsSource } = step.value;
    if (resumed && resume && earlier) {
      characters += earlier.characters - resume.last.text.length;
      deltas.set(key, { since: earlier.revision, from: resume.last.index });
    }
    const usage = withEarlierUsage(step.value.usage, resumed);
    batch.end(
      key,
      { revision, total, characters, losses, exceedsSource, basedOn: kept && stampOf(kept) },
      checkpoint === undefined && !usage ? undefined : { revision, checkpoint: checkpoint ?? null, usage },
    );
  }

  try {
    let done = 0;
    for (const turn of turnsOf(entries, worker)) {
      context.onProgress?.({ stage: 'Indexing sessions', done: done++, total: entries.length });
      await update(turn).catch((error: unknown) => {
        // A session that cannot be read stays out of the index; whoever needs it then reads it and says why not.
        if (!failedWith(error, 'unreadable')) throw error;
        batch.drop(turn.entry.key);
        failures.push(error);
      });
    }
    await batch.flush();
  } finally {
    await worker?.stop();
  }
  return failures;
}

function* turnsOf(entries: readonly Entry[], worker: Helper | undefined): Generator<Turn> {
  const assigned = new Set(worker?.entries);
  for (const entry of entries) if (!assigned.has(entry)) yield { entry };
  if (!worker) return;
  for (let first = 0, end = worker.entries.length; first < end; ) {
    if (!worker.isReady() && worker.takeBack()) yield { entry: worker.entries[--end] as Entry };
    else yield { entry: worker.entries[first++] as Entry, fromWorker: worker.next() };
  }
}

/** The worker has no store, so it cannot read these. */
function needsCopy({ kept, original }: Entry): boolean {
  return kept !== undefined && (!original || mayExceed(kept, original));
}

async function startWorker({ worker }: Context, entries: Entry[]): Promise<Helper | undefined> {
  const jobs = entries.flatMap((entry) =>
    entry.original && worker?.kinds.includes(entry.kind)
      ? { entry, kind: entry.kind, source: entry.original.source }
      : [],
  );
  if (!worker || jobs.length < MIN_SESSIONS_FOR_WORKER || availableParallelism() < 2) return undefined;
  const { readAhead } = await import('./read-ahead.js');
  const reads = readAhead(
    worker.file,
    jobs.map(({ kind, source }) => ({ kind, source })),
  );
  return { ...reads, entries: jobs.map(({ entry }) => entry) };
}
