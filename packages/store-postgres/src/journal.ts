import { EventEmitter, once } from 'node:events';
import type { Journal, JournalRecord } from '@confer/store';
import type pg from 'pg';
import { advance, counter, lockCounter } from './counters.js';
import type { Database } from './database.js';
import { parsed } from './query.js';

const CHANNEL = 'confer_journal';
/** A notification is lost while the listening connection is down, so a wait also looks this often. */
const RECHECK_MS = 1000;

export function postgresJournal(database: Database): Journal & { close(): Promise<void> } {
  const { query } = database;
  const appends = new EventEmitter().setMaxListeners(0);
  let listener: Promise<pg.Client | undefined> | undefined;

  async function listen(): Promise<pg.Client | undefined> {
    const client = await database.connect().catch(() => undefined);
    client?.on('notification', ({ payload }) => {
      appends.emit(`stream ${payload}`);
      appends.emit('any');
    });
    client?.on('end', () => (listener = undefined));
    await client?.query(`LISTEN ${CHANNEL}`).catch(() => undefined);
    if (!client) listener = undefined;
    return client;
  }

  const select = async (condition: string, values: unknown[]): Promise<JournalRecord[]> =>
    parsed(await query(`SELECT record AS json FROM confer.records WHERE ${condition}`, values));
  const lastSeq = 'SELECT coalesce(max(seq), 0) AS head FROM confer.records WHERE stream = $1';
  const head: Journal['head'] = async (stream) =>
    stream ? Number((await query<{ head: number }>(lastSeq, [stream]))[0]?.head) : counter(query, 'journal');

  return {
    append: (stream, expectedSeq, entries, at) =>
      database.transaction(async (inside) => {
        const last = await lockCounter(inside, 'journal');
        const keys = entries.map(({ key }) => key);
        const [state] = await inside<{ head: number; taken: boolean }>(
          `SELECT (${lastSeq}), EXISTS (SELECT FROM confer.records WHERE key = ANY ($2)) AS taken`,
          [stream, keys],
        );
        if (state?.head !== expectedSeq) return 'conflict';
        if (state.taken || new Set(keys).size < keys.length) return 'duplicate';
        const records = entries.map(({ type, key, data }, position) =>
          JSON.stringify({ stream, seq: expectedSeq + position + 1, at: at.toISOString(), type, key, data }),
        );
        await inside(
          `WITH added AS (INSERT INTO confer.records SELECT $1::bigint + n, $2, $3::integer + n, type, key, record
             FROM unnest($4::text[], $5::text[], $6::text[]) WITH ORDINALITY AS entry (type, key, record, n))
           SELECT pg_notify('${CHANNEL}', left($2, 1000))`,
          [last, stream, expectedSeq, entries.map(({ type }) => type), keys, records],
        );
        await advance(inside, 'journal', entries.length);
        return 'appended';
      }),
    read: (stream, afterSeq = 0) => select('stream = $1 AND seq > $2 ORDER BY seq', [stream, afterSeq]),
    ofType: (types) => select('type = ANY ($1) ORDER BY id', [types]),
    withKey: async (key) => (await select('key = $1', [key]))[0],
    head,
    async since(after, limit) {
      const sql = 'SELECT id, stream, type FROM confer.records WHERE id > $1 ORDER BY id LIMIT $2';
      const rows = await query<{ id: string; stream: string; type: string }>(sql, [after, limit]);
      return rows.map(({ id, stream, type }) => ({ head: Number(id), stream, type }));
    },

    async wait(stream, after, timeoutMs, signal) {
      const deadline = performance.now() + timeoutMs;
      for (;;) {
        signal?.throwIfAborted();
        listener ??= listen();
        await listener;
        // Listening starts before the look at the head, so that no append falls between the two.
        const turn = new AbortController();
        const end = (): void => turn.abort();
        const woken = once(appends, stream ? `stream ${stream}` : 'any', { signal: turn.signal }).catch(
          () => undefined,
        );
        const timer = setTimeout(end, Math.max(0, Math.min(RECHECK_MS, deadline - performance.now())));
        signal?.addEventListener('abort', end);
        try {
          if ((await head(stream)) > after) return true;
          if (performance.now() >= deadline) return false;
          await woken;
        } finally {
          clearTimeout(timer);
          signal?.removeEventListener('abort', end);
          end();
        }
      }
    },

    close: async () => (await listener)?.end(),
  };
}
