import type { Query } from './query.js';

type Counter = 'generation' | 'journal' | 'pushed';

/** Adds to a counter, and holds it until the transaction ends: its writers commit in the order of their numbers. */
export async function advance(query: Query, name: Counter, by: number): Promise<number> {
  const sql = 'UPDATE confer.counters SET value = value + $2 WHERE name = $1 RETURNING value';
  const [row] = await query<{ value: string }>(sql, [name, by]);
  return Number(row?.value);
}

/** Waits for the counter's other writers, holds it until the transaction ends, and gives its value. */
export function lockCounter(query: Query, name: Counter): Promise<number> {
  return advance(query, name, 0);
}

export async function counter(query: Query, name: Counter): Promise<number> {
  const [row] = await query<{ value: string }>('SELECT value FROM confer.counters WHERE name = $1', [name]);
  return Number(row?.value);
}
