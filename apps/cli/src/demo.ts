// `--demo` reads the made-up history in `demo/` in place of the user's: a folder for each agent, laid out like that
// agent's own, and the journal of one finished workflow. Nothing is stored.
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { builtInAdapters, type ConferOptions } from '@confer/core';
import { ConferError } from '@confer/protocol';
import { type Journal, type JournalRecord, openSqliteStore } from '@confer/store';

export function demoOptions(): Partial<ConferOptions> {
  const samples = join(import.meta.dirname, 'demo');
  const conferHome = join(samples, '.local');
  const agents = readdirSync(samples, { withFileTypes: true }).filter((entry) => entry.isDirectory());
  const roots = Object.fromEntries(agents.map(({ name }) => [name, [join(samples, name)]]));
  return {
    env: { ...withoutCaller(process.env), CONFER_HOME: conferHome, CONFER_URL: '', CONFER_DATABASE_URL: '' },
    adapters: builtInAdapters.map((adapter) => ({
      ...adapter,
      read: adapter.read && { ...adapter.read, roots: () => [] },
    })),
    store: { ...openSqliteStore(conferHome), journal: recordedJournal(join(samples, 'journal.jsonl')) },
    // With every directory excluded, no session is indexed or kept.
    config: { roots, exclude: ['/'] },
  };
}

/** An agent that runs the demo has no session in it, and so would be refused its workflow. */
function withoutCaller(env: NodeJS.ProcessEnv): NodeJS.ProcessEnv {
  const names = ['CONFER_SESSION_ID', ...builtInAdapters.map(({ integrate }) => integrate?.sessionVariable)];
  return Object.fromEntries(Object.entries(env).filter(([name]) => !names.includes(name)));
}

function recordedJournal(path: string): Journal {
  const lines = readFileSync(path, 'utf8').trimEnd().split('\n');
  const records: JournalRecord[] = lines.map((line) => JSON.parse(line));
  const inStream = (stream?: string): JournalRecord[] =>
    records.filter((record) => stream === undefined || record.stream === stream);

  return {
    async append() {
      throw new ConferError('forbidden', 'the demo cannot be changed', { hint: 'leave out --demo to use your own' });
    },
    read: async (stream, afterSeq = 0) => inStream(stream).slice(afterSeq),
    ofType: async (types) => records.filter(({ type }) => types.includes(type)),
    withKey: async (key) => records.find((record) => record.key === key),
    head: async (stream) => inStream(stream).length,
    since: async (after, limit) =>
      records.map(({ stream, type }, at) => ({ head: at + 1, stream, type })).slice(after, after + limit),
    wait: async (stream, after, timeoutMs, signal) =>
      inStream(stream).length > after || setTimeout(timeoutMs, false, { signal }),
  };
}
