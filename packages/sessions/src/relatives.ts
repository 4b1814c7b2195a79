// The sessions that share text with others: their sub-agents, and their forks.
import { groupBy } from '@confer/host';
import { ConferError, type Message } from '@confer/protocol';
import { localKey } from './catalog/discovery.js';
import { type Entry, isSubagent } from './catalog/entry.js';
import type { Catalog } from './catalog/load.js';
import type { Context } from './context.js';
import { openConversation } from './conversation/open.js';

/** Each session to forget, with the named one that takes it along. */
export function withSubagents({ entries }: Catalog, named: Entry[]): Map<Entry, Entry> {
  const children = groupBy(entries.filter(isSubagent), parentKey);
  const owners = new Map(named.map((entry) => [entry, entry]));
  for (const [entry, owner] of owners) for (const child of children.get(entry.key) ?? []) owners.set(child, owner);
  return owners;
}

/** A fork and its parent share their first turns. Some agents keep no link between them, so those are compared too. */
export async function forksOf(context: Context, { entries }: Catalog, forgotten: Set<Entry>): Promise<Entry[]> {
  const family = withLinkedForks(entries, forgotten);
  const places = new Set([...forgotten].map(placeOf));
  const neighbours = entries.filter((entry) => !family.has(entry) && !isSubagent(entry) && places.has(placeOf(entry)));
  if (neighbours.length > 0) {
    const openings = new Set<string | undefined>();
    for (const entry of forgotten) openings.add(await openingOf(context, entry));
    openings.delete(undefined);
    for (const entry of neighbours) if (openings.has(await openingOf(context, entry))) family.add(entry);
  }
  return entries.filter((entry) => family.has(entry) && !forgotten.has(entry));
}

/** These sessions, with all that links between forks and their parents lead to, in either direction. */
function withLinkedForks(entries: Entry[], sessions: Set<Entry>): Set<Entry> {
  const byKey = new Map(entries.map((entry) => [entry.key, entry]));
  const forksByParent = groupBy(entries.filter(isFork), parentKey);
  const family = new Set(sessions);
  // The loop also visits the relatives that it adds.
  for (const entry of family) {
    for (const fork of forksByParent.get(entry.key) ?? []) family.add(fork);
    if (!isFork(entry)) continue;
    const parent = byKey.get(parentKey(entry));
    if (parent) family.add(parent);
    for (const sibling of forksByParent.get(parentKey(entry)) ?? []) family.add(sibling);
  }
  return family;
}

function isFork({ facts }: Entry): boolean {
  return facts.parent?.relation === 'fork';
}

async function openingOf(context: Context, entry: Entry): Promise<string | undefined> {
  const identify = ({ timestamp, text }: Message): string | undefined =>
    timestamp ? `${timestamp} ${text}` : undefined;
  try {
    for await (const message of (await openConversation(context, entry, {})).messages(0)) return identify(message);
  } catch (error) {
    if (!ConferError.is(error)) throw error;
  }
  return undefined;
}

function parentKey({ kind, facts }: Entry): string {
  return localKey(kind, facts.parent?.id ?? '');
}

function placeOf({ kind, facts }: Entry): string {
  return `${kind} ${facts.cwd}`;
}
