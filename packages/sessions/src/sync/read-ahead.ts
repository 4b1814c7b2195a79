// A first sync parses on a worker while it writes the index. Parsing takes longer than writing, so whenever the writer
// has nothing to write, it takes the last job back and reads that itself.
import { on } from 'node:events';
import { parentPort, Worker, workerData } from 'node:worker_threads';
import type { Adapter, Source } from '@confer/adapter-kit';
import { ConferError, type ErrorBody } from '@confer/protocol';
import type { IndexedMessage } from '@confer/store';
import { readOriginal } from '../conversation/original.js';
import { type Indexable, indexableReading, type Outcome } from './indexable.js';

const PAGE_CHARACTERS = 128 * 1024;
/** How far the worker runs ahead: enough to keep it busy through one commit. */
const MAX_CHARACTERS_AHEAD = 4 * 1024 * 1024;
const ROW_CHARACTERS = 200;

interface Job {
  kind: string;
  source: Source;
}

interface Assignment {
  jobs: Job[];
  /** The characters sent and not yet taken. */
  ahead: Int32Array;
  /** How many jobs neither thread has begun. */
  unclaimed: Int32Array;
}

interface Page {
  messages: IndexedMessage[];
  characters: number;
  outcome?: Outcome;
  error?: ErrorBody;
}

export interface ReadAhead {
  /** The next job's conversation. Read each to its end before asking for another. */
  next(): Indexable;
  /** Whether `next` has something to give at once. */
  isReady(): boolean;
  /** Withdraws the last job, unless the worker has begun it. */
  takeBack(): boolean;
  stop(): Promise<void>;
}

export function readAhead(workerFile: string, jobs: Job[]): ReadAhead {
  const ahead = new Int32Array(new SharedArrayBuffer(4));
  const unclaimed = new Int32Array(new SharedArrayBuffer(4)).fill(jobs.length);
  const assignment: Assignment = { jobs, ahead, unclaimed };
  const worker = new Worker(workerFile, { workerData: assignment, resourceLimits: { maxYoungGenerationSizeMb: 24 } });
  const pages = on(worker, 'message');
  return {
    async *next() {
      for (;;) {
        const [{ messages, characters, outcome, error }] = (await pages.next()).value as [Page];
        Atomics.sub(ahead, 0, characters);
        Atomics.notify(ahead, 0);
        yield* messages;
        if (error) throw new ConferError(error.code, error.message, error);
        if (outcome) return outcome;
      }
    },
    isReady: () => Atomics.load(ahead, 0) > 0,
    takeBack: () => claim(unclaimed),
    stop: async () => void (await worker.terminate()),
  };
}

function claim(unclaimed: Int32Array): boolean {
  return Atomics.sub(unclaimed, 0, 1) > 0;
}

/** The body of the worker that `readAhead` starts. */
export async function serveReads(adapters: readonly Adapter[]): Promise<void> {
  const { jobs, ahead, unclaimed } = workerData as Assignment;
  let page: Page = { messages: [], characters: 0 };

  function send(ending?: Pick<Page, 'outcome' | 'error'>): void {
    parentPort?.postMessage({ ...page, ...ending });
    Atomics.add(ahead, 0, page.characters);
    page = { messages: [], characters: 0 };
    for (let now = Atomics.load(ahead, 0); now > MAX_CHARACTERS_AHEAD; now = Atomics.load(ahead, 0))
      Atomics.wait(ahead, 0, now);
  }

  for (const { kind, source } of jobs) {
    if (!claim(unclaimed)) return;
    try {
      const reader = adapters.find((adapter) => adapter.kind === kind)?.read;
      if (!reader) throw new Error(`the worker has no reader for ${kind}`);
      const conversation = indexableReading(readOriginal({ reader, source }));
      let step = await conversation.next();
      for (; !step.done; step = await conversation.next()) {
        page.messages.push(step.value);
        page.characters += step.value.text.length + ROW_CHARACTERS;
        if (page.characters > PAGE_CHARACTERS) send();
      }
      send({ outcome: step.value });
    } catch (error) {
      send({ error: ConferError.from(error).toJSON() });
    }
  }
}
