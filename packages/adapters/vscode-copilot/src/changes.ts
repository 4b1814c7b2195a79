// The editor saves a chat as a log of changes to one object: the whole of it, and then edits at paths of keys.
import { logRecords, maybeNumber, type ReadEvent } from '@confer/adapter-kit';
import * as z from 'zod';

/** A change's `kind`. */
const WHOLE = 0;
const SET = 1;
const APPEND = 2;
const DELETE = 3;

const changeSchema = z.object({
  kind: z.number(),
  k: z.array(z.union([z.string(), z.number()])).default([]),
  v: z.unknown().optional(),
  /** The length to which a list is cut before the append. */
  i: maybeNumber,
});
type Change = z.infer<typeof changeSchema>;
type Container = Record<string | number, unknown>;

export async function replayChanges(path: string): Promise<{ chat: unknown; reports: ReadEvent[] }> {
  const top: Container = { chat: {} };
  const reports: ReadEvent[] = [];
  for await (const { record, skipped } of logRecords(path, changeSchema)) {
    const report = skipped ?? apply(top, record);
    if (report) reports.push(report);
  }
  return { chat: top.chat, reports };
}

function apply(top: Container, { kind, k: keys, v: value, i: length }: Change): ReadEvent | undefined {
  const path = ['chat', ...keys];
  const key = path.pop() ?? '';
  const holder = containerAt(top, path);
  if (!holder || !isSafeKey(holder, key)) return { type: 'skipped', reason: 'corrupt' };

  if (kind === WHOLE || kind === SET) holder[key] = value;
  else if (kind === DELETE) delete holder[key];
  else if (kind === APPEND) {
    const items: unknown[] = Array.isArray(holder[key]) ? holder[key] : [];
    if (length !== undefined) items.splice(length);
    for (const item of Array.isArray(value) ? value : []) items.push(item);
    holder[key] = items;
  } else return { type: 'unknown', recordType: `change/${kind}` };
  return undefined;
}

function containerAt(top: Container, path: (string | number)[]): Container | undefined {
  let node = top;
  for (const key of path) {
    const inner = Object.hasOwn(node, key) ? node[key] : undefined;
    if (typeof inner !== 'object' || inner === null) return undefined;
    node = inner as Container;
  }
  return node;
}

/** A damaged key must neither reach a prototype nor stretch a list. */
function isSafeKey(holder: Container, key: string | number): boolean {
  if (Array.isArray(holder)) return typeof key === 'number' && key <= holder.length;
  return key !== '__proto__';
}
