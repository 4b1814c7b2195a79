import { type Candidate, ConferError, type Session, shellLine } from '@confer/protocol';
import { resolve, shortestPrefixes } from '@confer/resolver';
import { parseSessionKey } from '@confer/store';
import { type Entry, isArchived, nameOf } from './entry.js';
import type { Catalog } from './load.js';

const presenters = new WeakMap<Catalog, (entry: Entry) => Session>();

/** The one session that a reference means. */
export function findSession(catalog: Catalog, reference: string): Entry {
  const [kind, id] = splitKind(catalog.entries, reference);
  const entries = kind ? catalog.entries.filter((entry) => entry.kind === kind) : catalog.entries;
  const result = resolve(id, entries, { id: (entry) => entry.id, name: nameOf });
  if (result.status === 'found' && result.tier.startsWith('id')) return result.record;

  // An id that was forgotten must not fall through to a name that happens to quote it.
  if (
    findForgotten(catalog, reference).length > 0 &&
    (result.status === 'not-found' || result.tier.startsWith('name'))
  ) {
    const hint = `to read it from the agent's files again: ${shellLine(['confer', 'session', 'restore', reference])}`;
    throw new ConferError('not_found', `session ${reference} was forgotten`, { hint });
  }
  if (result.status === 'found') return result.record;
  const candidatesOf = (found: Entry[]): Candidate[] =>
    found.map((entry) => {
      const { sessionId, ref, name, kind, cwd, updatedAt } = present(catalog, entry);
      return { sessionId, ref, name, kind, cwd, updatedAt };
    });
  if (result.status === 'ambiguous') {
    const candidates = candidatesOf(result.candidates);
    throw new ConferError('ambiguous', `ambiguous session reference: ${reference}`, {
      hint: 'use one of these ids',
      candidates,
    });
  }
  throw new ConferError('not_found', `no session matches "${reference}"`, {
    hint: ['`vrefer --list` shows all sessions', ...catalog.warnings].join('; '),
    candidates: result.nearMisses.length > 0 ? candidatesOf(result.nearMisses) : undefined,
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
  const presenter = presenters.get(catalog) ?? presenterOf(catalog);
  presenters.set(catalog, presenter);
  return presenter(entry);
}

function presenterOf({ entries }: Catalog): (entry: Entry) => Session {
  const prefixes = shortestPrefixes(entries.map(({ id }) => id));
  const seen = new Set<string>();
  const shared = new Set(
    prefixes.size === entries.length ? [] : entries.flatMap(({ id }) => (seen.size < seen.add(id).size ? [] : id)),
  );
  return (entry) => ({
    sessionId: entry.id,
    ref: `${shared.has(entry.id) ? `${entry.kind}:` : ''}${prefixes.get(entry.id) ?? entry.id}`,
    name: nameOf(entry),
    kind: entry.kind,
    archived: isArchived(entry),
    kept: !entry.original,
    cwd: entry.facts.cwd ?? null,
    parentSessionId: entry.facts.parent?.id ?? null,
    relation: entry.facts.parent?.relation ?? null,
    updatedAt: entry.facts.updatedAt ?? null,
  });
}

/** Two agents can hold the same id, as after an import. `<kind>:<id>` settles that. */
function splitKind(sessions: readonly { kind: string; id: string }[], reference: string): [string | undefined, string] {
  const [, kind, id = ''] = /^\s*([a-z][\w-]*):(\S+)\s*$/.exec(reference) ?? [];
  return kind && sessions.some((session) => session.kind === kind && session.id.startsWith(id))
    ? [kind, id]
    : [undefined, reference];
}
