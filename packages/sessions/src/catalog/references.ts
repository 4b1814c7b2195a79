import { shellLine } from '@confer/host';
import { type Candidate, ConferError, type Session } from '@confer/protocol';
import { MIN_PREFIX_LENGTH, resolve, shortestPrefixes } from '@confer/resolver';
import { parseSessionKey } from '@confer/store';
import { type Entry, isArchived, nameOf, newestFirst } from './entry.js';
import type { Catalog } from './load.js';

/** The ids that share their first characters: only these have to be told apart. */
interface Group {
  ids: string[];
  prefixes?: Map<string, string>;
}
const groupsOf = new WeakMap<Catalog, Map<string, Group>>();

/** The one session that a reference means. */
export function findSession(catalog: Catalog, reference: string, { exact = false } = {}): Entry {
  const [kind, id] = splitKind(catalog.entries, reference);
  const entries = kind ? catalog.entries.filter((entry) => entry.kind === kind) : catalog.entries;
  const result = resolve(id, entries, {
    id: (entry) => (entry.nativeId ? [entry.id, entry.nativeId] : entry.id),
    name: nameOf,
  });
  if (result.status === 'found' && result.tier.startsWith('id')) return result.record;

  // An id that was forgotten must not fall through to a name that happens to quote it.
  if (
    findForgotten(catalog, reference).length > 0 &&
    (result.status === 'not-found' || result.tier.startsWith('name'))
  ) {
    const hint = `to read it from the agent's files again: ${shellLine(['confer', 'session', 'restore', reference])}`;
    throw new ConferError('not_found', `session ${reference} was forgotten`, { hint });
  }
  if (result.status === 'found' && !(exact && result.tier === 'name-substring')) return result.record;
  const candidatesOf = (found: Entry[]): Candidate[] => found.map((entry) => candidateOf(present(catalog, entry)));
  if (result.status === 'found') {
    throw new ConferError(
      'not_found',
      `"${reference}" is only a part of a name, and this needs an id or a whole name`,
      { candidates: candidatesOf([result.record]) },
    );
  }
  if (result.status === 'ambiguous') throw ambiguity(reference, candidatesOf(result.candidates.sort(newestFirst)));
  throw new ConferError('not_found', `no session matches "${reference}"`, {
    hint: ['`vrefer --list` shows all sessions', ...catalog.warnings].join('; '),
    candidates: result.nearMisses.length > 0 ? candidatesOf(result.nearMisses) : undefined,
  });
}

export function candidateOf({ sessionId, ref, name, kind, cwd, updatedAt, machine, owner }: Session): Candidate {
  return { sessionId, ref, name, kind, cwd, updatedAt, machine, owner };
}

export function ambiguity(reference: string, candidates: Candidate[]): ConferError {
  return new ConferError('ambiguous', `ambiguous session reference: ${reference}`, {
    hint: 'use one of these ids',
    candidates,
  });
}

/** The keys of the forgotten sessions whose id the reference fits. Their names are not known. */
export function findForgotten({ marks }: Catalog, reference: string): string[] {
  const forgotten = [...marks].flatMap(([key, mark]) => (mark.forgottenWith ? { key, ...parseSessionKey(key) } : []));
  const [kind, id] = splitKind(forgotten, reference);
  const result = resolve(
    id,
    forgotten.filter((session) => !kind || session.kind === kind),
    { id: (session) => session.id },
  );
  if (result.status === 'not-found') return [];
  return (result.status === 'found' ? [result.record] : result.candidates).map(({ key }) => key);
}

/** A session as results show it. */
export function present(catalog: Catalog, entry: Entry): Session {
  return {
    sessionId: entry.id,
    ref: shortReference(catalog, entry),
    name: nameOf(entry),
    kind: entry.kind,
    archived: isArchived(entry),
    kept: !entry.original && entry.kept !== undefined,
    cwd: entry.facts.cwd ?? null,
    parentSessionId: entry.facts.parent?.id ?? null,
    relation: entry.facts.parent?.relation ?? null,
    updatedAt: entry.facts.updatedAt ?? null,
  };
}

function shortReference(catalog: Catalog, { id, kind }: Entry): string {
  const groups = groupsOf.get(catalog) ?? groupByStart(catalog.entries);
  groupsOf.set(catalog, groups);
  const group = groups.get(id.slice(0, MIN_PREFIX_LENGTH));
  if (!group || group.ids.length === 1) return id.slice(0, MIN_PREFIX_LENGTH);
  group.prefixes ??= shortestPrefixes(group.ids);
  const isShared = group.prefixes.size < group.ids.length && group.ids.indexOf(id) !== group.ids.lastIndexOf(id);
  return `${isShared ? `${kind}:` : ''}${group.prefixes.get(id) ?? id}`;
}

function groupByStart(entries: readonly Entry[]): Map<string, Group> {
  const groups = new Map<string, Group>();
  for (const id of entries.flatMap((entry) => (entry.nativeId ? [entry.id, entry.nativeId] : entry.id))) {
    const group = groups.get(id.slice(0, MIN_PREFIX_LENGTH));
    if (group) group.ids.push(id);
    else groups.set(id.slice(0, MIN_PREFIX_LENGTH), { ids: [id] });
  }
  return groups;
}

/** Two agents can hold the same id, as after an import. `<kind>:<id>` settles that. */
function splitKind(sessions: readonly { kind: string; id: string }[], reference: string): [string | undefined, string] {
  const [, kind, id = ''] = /^\s*([a-z][\w-]*):(\S+)\s*$/.exec(reference) ?? [];
  return kind && sessions.some((session) => session.kind === kind && session.id.startsWith(id))
    ? [kind, id]
    : [undefined, reference];
}
