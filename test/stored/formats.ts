import { readdirSync } from 'node:fs';
import { join } from 'node:path';

/** Each released format, oldest first: a `CONFER_HOME`, a dump of PostgreSQL, and what Confer read from them. */
export const formats = readdirSync(import.meta.dirname)
  .filter((name) => /^format-\d+$/.test(name))
  .sort((a, b) => a.localeCompare(b, 'en', { numeric: true }))
  .map((name) => ({ name, folder: join(import.meta.dirname, name) }));

/** Advice, ranking and the home's own path may change, so only the data is held to what a release gave. */
const FREE = ['warnings', 'about', 'next', 'score', 'file'];

export async function readingOf(confer, { operation, input, caller }) {
  const output = await confer[operation](input, { caller });
  return JSON.parse(JSON.stringify(output, (name, value) => (FREE.includes(name) ? undefined : value)));
}
