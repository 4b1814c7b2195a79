// A shelf is a pair of tables: conversations by key, and their messages by position. There is one each for the kept
// copies, this machine's index and the pushed sessions.
import type { Change, Shelf, StoredMessage } from '@confer/store';
import { storedFields } from '@confer/store/internal';
import type { Database } from './database.js';
import { columnsIn, keyed, parsed, type Query } from './query.js';

const PAGE_MESSAGES = 1000;
const PAGE_BYTES = 4 * 1024 * 1024;
const END = 2 ** 31 - 1;

export type ShelfName = 'kept' | 'local' | 'pushed';
type AnyChange = Change<{ total: number }, unknown>;

/** Of `<table> AS own`, the rows that a write replaces or drops. Its parameters are a `Replaced`. */
export const IN_RANGES = `USING unnest($1::bigint[], $2::integer[], $3::integer[]) AS range (conversation, first, last)
  WHERE own.conversation = range.conversation AND own.position >= range.first AND own.position < range.last`;
export type Replaced = [conversations: string[], firsts: number[], lasts: number[]];

export function shelfReader<State, Note>(
  { query }: Database,
  name: ShelfName,
): Pick<Shelf<State, Note>, 'states' | 'notes' | 'messages'> {
  const byKey = async <T>(column: string, keys?: readonly string[]): Promise<Map<string, T>> =>
    keyed(
      await query(
        `SELECT key, ${column} AS json FROM confer.${name}_conversations WHERE ${column} IS NOT NULL${keys ? ' AND key = ANY ($1)' : ''}`,
        keys && [keys],
      ),
    );
  return {
    states: (keys) => byKey('state', keys),
    notes: (keys) => byKey('note', keys),
    messages: async (key, from, to) =>
      parsed(
        await query(
          `SELECT body AS json FROM (
             SELECT body, position, sum(octet_length(body)) OVER (ORDER BY position) - octet_length(body) AS before
             FROM confer.${name}_messages WHERE conversation = (SELECT id FROM confer.${name}_conversations WHERE key = $1)
               AND position >= $2 AND position < $3) AS page
           WHERE before <= ${PAGE_BYTES} ORDER BY position`,
          [key, from, Math.min(to, from + PAGE_MESSAGES)],
        ),
      ),
  };
}

/** Writes changes to distinct conversations. `dropped` counts the messages taken away, other than a last one that grew. */
export async function writeShelf(
  query: Query,
  name: ShelfName,
  changes: readonly AnyChange[],
): Promise<{ ids: string[]; replaced: Replaced; dropped: number }> {
  const json = (value: unknown): string | null => (value === undefined ? null : JSON.stringify(value));
  // A kept conversation keeps its state until the next. An indexed one has none between its changes.
  const orEarlier = (column: string): string =>
    name === 'kept'
      ? `CASE WHEN excluded.state IS NULL THEN own.${column} ELSE excluded.${column} END`
      : `excluded.${column}`;
  const rows = await query<{ id: string; key: string }>(
    `INSERT INTO confer.${name}_conversations AS own (key, state, note) SELECT * FROM unnest($1::text[], $2::text[], $3::text[])
     ON CONFLICT (key) DO UPDATE SET state = ${orEarlier('state')}, note = ${orEarlier('note')} RETURNING id, key`,
    [
      changes.map(({ key }) => key),
      changes.map(({ state }) => json(state)),
      changes.map(({ state, note }) => json(state && note)),
    ],
  );
  const idOf = new Map(rows.map(({ key, id }) => [key, id]));
  const ids = changes.map(({ key }) => idOf.get(key) as string);

  // A change replaces the messages that it brings. One with a state also drops all beyond its total.
  const ranges = changes.flatMap(({ messages, state }, at) => {
    const first = messages[0]?.index ?? 0;
    return [[ids[at], first, first + messages.length], ...(state ? [[ids[at], state.total, END]] : [])];
  });
  const replaced = columnsIn(ranges, 3) as Replaced;
  const [{ dropped = 0 } = {}] = await query<{ dropped: number }>(
    `WITH gone AS (DELETE FROM confer.${name}_messages AS own ${IN_RANGES} RETURNING own.position > range.first OR range.last = ${END} AS counts)
     SELECT count(*)::integer AS dropped FROM gone WHERE counts`,
    replaced,
  );
  await query(`INSERT INTO confer.${name}_messages SELECT * FROM unnest($1::bigint[], $2::integer[], $3::text[])`, [
    changes.flatMap(({ messages }, at) => messages.map(() => ids[at])),
    changes.flatMap(({ messages }) => messages.map(({ index }) => index)),
    changes.flatMap(({ messages }) => messages.map(bodyOf)),
  ]);
  return { ids, replaced, dropped };
}

/** Splits changes into runs in which no conversation comes twice. */
export function distinctRuns<C extends { key: string }>(changes: readonly C[]): C[][] {
  const runs: C[][] = [];
  const keys = new Set<string>();
  for (const change of changes) {
    if (runs.length === 0 || keys.has(change.key)) {
      runs.push([]);
      keys.clear();
    }
    keys.add(change.key);
    runs.at(-1)?.push(change);
  }
  return runs;
}

/** The changes that empty these conversations, ahead of `dropConversations`. */
export function emptying(keys: readonly string[]): { key: string; messages: never[]; state: { total: number } }[] {
  return [...new Set(keys)].map((key) => ({ key, messages: [], state: { total: 0 } }));
}

export async function dropConversations(query: Query, name: ShelfName, keys: readonly string[]): Promise<void> {
  await query(`DELETE FROM confer.${name}_conversations WHERE key = ANY ($1)`, [keys]);
}

function bodyOf(message: StoredMessage): string {
  return JSON.stringify(storedFields(message));
}
