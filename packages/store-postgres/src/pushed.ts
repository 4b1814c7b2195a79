import { escapeRegExp } from '@confer/host';
import type { Bookmark, PushedFilter, PushedSession, PushedSessions } from '@confer/store';
import { baseHolds, columnsOf, conditionOf, indexChangesOf, orderOf, usageIn } from '@confer/store/internal/sql';
import { advance, counter, lockCounter } from './counters.js';
import type { Database } from './database.js';
import { parsed, type Query } from './query.js';
import { dropUnusedWords, postgresSearch, writeIndex } from './search.js';
import { shelfReader } from './shelf.js';

/** A count by these alone is a sum of a few tallies, however many sessions there are. */
const TALLIED = ['kinds', 'archived', 'subagent', 'withRemoved'];
const TALLIES = 'SELECT sum(amount) AS amount FROM confer.tallies';
const SESSIONS = 'SELECT count(*) AS amount FROM confer.sessions';

interface Condition {
  sql: string;
  values: unknown[];
}

export function postgresPushed(database: Database): PushedSessions {
  async function count({ except, ...filter }: PushedFilter): Promise<number> {
    const all = await countRows(canUseTallies(filter) ? TALLIES : SESSIONS, whereOf(filter));
    return except ? all - (await countRows(SESSIONS, whereOf(filter, except))) : all;
  }
  async function countRows(select: string, { sql, values }: Condition): Promise<number> {
    const [row] = await database.query<{ amount: string | null }>(`${select} WHERE ${sql}`, values);
    return Number(row?.amount ?? 0);
  }

  return {
    ...postgresSearch(database, 'pushed'),
    find: (filter, page) => find(database.query, filter, page),
    count,
    usage: async (keys) => usageIn(await shelfReader<unknown, Bookmark>(database, 'pushed').notes(keys)),
    async neighbours(ids) {
      const nearest = ['id', 'native_id'].flatMap((column) => [
        `(SELECT max(${column}) FROM confer.sessions WHERE ${column} < given)`,
        `(SELECT min(${column}) FROM confer.sessions WHERE ${column} > given)`,
      ]);
      const rows = await database.query<{ ids: (string | null)[] }>(
        `SELECT ARRAY[${nearest.join()}] AS ids FROM unnest($1::text[]) AS given`,
        [ids],
      );
      return rows.flatMap((row) => row.ids.flatMap((id) => id ?? []));
    },
    version: () => counter(database.query, 'pushed'),
    async scrub() {
      await database.transaction(async (query) => {
        await lockCounter(query, 'pushed');
        await dropUnusedWords(query, 'pushed');
      });
      await database.query(
        'VACUUM confer.sessions, confer.pushed_messages, confer.pushed_postings, confer.pushed_words',
      );
    },

    write: (changes) =>
      database.transaction(async (query) => {
        const last = await lockCounter(query, 'pushed');
        const keys = changes.map(({ session }) => session.key);
        const stored = new Map(
          (await find(query, { keys, withRemoved: true })).map((session) => [session.key, session]),
        );
        const made = changes.map((change) => baseHolds(change, stored.get(change.session.key)));
        const taken = changes.filter((_, at) => made[at]);
        if (taken.length === 0) return made;

        const rows = taken.map(({ session }, at) => {
          const version = last + at + 1;
          return { ...columnsOf(session), version, session: JSON.stringify({ ...session, version }) };
        });
        await query(
          `WITH gone AS (DELETE FROM confer.sessions WHERE key = ANY ($1) RETURNING *) ${tally('gone', '-')}`,
          [taken.map(({ session }) => session.key)],
        );
        await query(
          `WITH added AS (INSERT INTO confer.sessions SELECT * FROM json_populate_recordset(NULL::confer.sessions, $1) RETURNING *)
           ${tally('added', '+')}`,
          [storableJson(rows)],
        );
        const indexed = taken.flatMap((change) => indexChangesOf(change, stored.get(change.session.key)));
        const removesAny = taken.some(({ session }) => session.removed);
        await writeIndex(query, 'pushed', indexed, removesAny);
        await advance(query, 'pushed', taken.length);
        return made;
      }),
  };
}

function canUseTallies({ places = [], ...filter }: PushedFilter): boolean {
  if (places.length > 0) return false;
  return Object.entries(filter).every(([name, value]) => value === undefined || TALLIED.includes(name));
}

/** Counts the sessions in the table `rows` into the tallies, or out of them. */
function tally(rows: string, sign: '+' | '-'): string {
  return `INSERT INTO confer.tallies AS own SELECT kind, archived, subagent, removed, ${sign}count(*) FROM ${rows} GROUP BY 1, 2, 3, 4
    ON CONFLICT (kind, archived, subagent, removed) DO UPDATE SET amount = own.amount + excluded.amount`;
}

/** PostgreSQL refuses JSON whose texts hold NUL or a lone surrogate. */
function storableJson(rows: object[]): string {
  return JSON.stringify(rows, (_, value) =>
    typeof value === 'string' ? value.toWellFormed().replaceAll('\0', '\ufffd') : value,
  );
}

async function find(
  query: Query,
  filter: PushedFilter,
  { offset = 0, limit }: { offset?: number; limit?: number } = {},
): Promise<(PushedSession & { version: number })[]> {
  const { sql, values } = whereOf(filter);
  const page = `LIMIT $${values.push(limit ?? null)} OFFSET $${values.push(offset)}`;
  return parsed(
    await query(`SELECT session AS json FROM confer.sessions WHERE ${sql} ORDER BY ${orderOf(filter)} ${page}`, values),
  );
}

/** With `only`, of the sessions that an `except` leaves out. */
function whereOf(filter: PushedFilter, only?: PushedFilter['except']): Condition {
  const values: unknown[] = [];
  const value = (given: unknown): string => `$${values.push(given)}`;
  const among = (column: string, list: readonly string[]): string => `${column} = ANY (${value(list)})`;
  const sql = conditionOf(filter, {
    value,
    among,
    contains: (column, part) => `strpos(${column}, ${value(part)}) > 0`,
    hasRun(column, places, where) {
      const run = places.map((characters) => `(?:${characters.map(escapeRegExp).join('|')})`).join('');
      return `${column} ~ ${value(where === 'start' ? `^${run}` : run)}`;
    },
  });
  return { sql: only ? `${sql} AND origin = ${value(only.origin)} AND ${among('id', only.ids)}` : sql, values };
}
