import type { Mark } from '@confer/store';
import { keyed, type Query } from './query.js';

export async function allMarks(query: Query): Promise<Map<string, Mark>> {
  return keyed(await query('SELECT key, mark AS json FROM confer.marks'));
}

export async function updateMarks(query: Query, changes: ReadonlyMap<string, Mark>): Promise<void> {
  const current = await allMarks(query);
  const marks = [...changes].map(([key, change]) => JSON.stringify({ ...current.get(key), ...change }));
  await query('DELETE FROM confer.marks WHERE key = ANY ($1)', [[...changes.keys()]]);
  await query(
    "INSERT INTO confer.marks SELECT * FROM unnest($1::text[], $2::text[]) AS given (key, mark) WHERE mark <> '{}'",
    [[...changes.keys()], marks],
  );
}
