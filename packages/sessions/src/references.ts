// The one way from what a person typed to a session. The resolver's four tiers are asked of a table as queries, so
// that no source has to load all its sessions.
import { shellLine } from '@confer/host';
import { type Candidate, ConferError, type FindSessionInput, type Session } from '@confer/protocol';
import { foldName, MIN_PREFIX_LENGTH, resolve, type Tier } from '@confer/resolver';
import type { PushedFilter } from '@confer/store';
import type { Resolution, SessionSource } from './source.js';

/** "Did you mean" compares the reference with this many of the newest sessions, and with the ids that sort near it. */
const MAX_COMPARED = 5000;

const TIERS: readonly Tier[] = ['id', 'id-prefix', 'name', 'name-substring'];

/** What references are looked up in. */
export interface Table<Row> {
  /** Newest first. */
  find(filter: PushedFilter, limit?: number): Promise<Row[]>;
  identify(row: Row): { key: string; id: string; nativeId?: string; name: string };
  /** Whether it is on the machine that `<id>@<machine>` names. */
  isAt(row: Row, place: string): boolean;
}

/** `[kind:]id[@machine]`. Whether the text is that, or a name, shows only when it is looked up. */
export function splitReference(reference: string): { kind?: string; id: string; place?: string } {
  const [, kind, id = '', place] = /^(?:([a-z][\w-]*):)?([^@]*)(?:@(\S+))?$/s.exec(reference.trim()) ?? [];
  return { kind, id, place };
}

/** The rows whose id is the reference or, failing that, starts with it. */
export async function matchIds<Row>(table: Table<Row>, reference: string): Promise<Row[]> {
  const whole = reference.trim();
  // An id may itself hold a colon or an at sign.
  const readings = [splitReference(whole)];
  if (readings[0]?.id !== whole) readings.push({ id: whole });

  for (const isPrefix of [false, true]) {
    for (const { kind, id, place } of readings) {
      if (id === '' || (isPrefix && id.length < MIN_PREFIX_LENGTH)) continue;
      const byId = isPrefix ? { idPrefix: id } : { ids: [id] };
      const rows = await table.find({ ...byId, kinds: kind === undefined ? undefined : [kind] });
      const matches = place === undefined ? rows : rows.filter((row) => table.isAt(row, place));
      if (matches.length > 0) return matches;
    }
  }
  return [];
}

/** The rows whose name is the reference or, failing that, holds it. */
export async function matchNames<Row>(table: Table<Row>, reference: string): Promise<Row[]> {
  const name = foldName(reference);
  if (name === '') return [];
  const named = await table.find({ foldedName: name });
  return named.length > 0 ? named : table.find({ namePart: name });
}

/** The rows that a reference which matches nothing was probably meant to be. */
export async function findNearMisses<Row>(table: Table<Row>, reference: string): Promise<Row[]> {
  const { id } = splitReference(reference);
  const newest = await table.find({}, MAX_COMPARED);
  const mayHaveOlder = newest.length === MAX_COMPARED && id.length >= MIN_PREFIX_LENGTH;
  const older = mayHaveOlder ? await table.find({ idPrefix: id.slice(0, 2) }, MAX_COMPARED) : [];
  const rows = new Map([...newest, ...older].map((row) => [table.identify(row).key, row]));
  const result = resolve(reference, rows.values(), {
    id(row) {
      const { id, nativeId = id } = table.identify(row);
      return [id, nativeId];
    },
    name: (row) => table.identify(row).name,
  });
  return result.status === 'not-found' ? result.nearMisses : [];
}

/** How well a session that matches a reference does so. 0 is best. */
export function rankOfMatch({ sessionId, name }: Session, reference: string): number {
  const { id } = splitReference(reference);
  if (id !== '' && sessionId.startsWith(id)) return TIERS.indexOf(sessionId === id ? 'id' : 'id-prefix');
  const byName = resolve(reference, [name], { id: () => [], name: (text) => text });
  // What matched by neither did so by its agent's own id.
  return TIERS.indexOf(byName.status === 'found' ? byName.tier : 'id');
}

export interface Found {
  session: Session;
  warnings: string[];
}

/** The one session that a reference means. With `exact`, a part of a name is not enough. */
export async function findSession(
  source: Pick<SessionSource, 'resolve'>,
  input: FindSessionInput,
  options: { exact?: boolean } = {},
): Promise<Found> {
  const resolution = await source.resolve(input);
  return { session: onlyMatch(resolution, input.session, options), warnings: resolution.warnings };
}

export function onlyMatch(resolution: Resolution, reference: string, { exact = false } = {}): Session {
  const { matches } = resolution;
  const [only] = matches;
  if (!only) throw notFound(resolution, reference);
  if (matches.length > 1) {
    throw new ConferError('ambiguous', `ambiguous session reference: ${reference}`, {
      hint: 'use one of these ids',
      candidates: matches.map(asCandidate),
    });
  }
  if (exact && TIERS[rankOfMatch(only, reference)] === 'name-substring') {
    throw new ConferError(
      'not_found',
      `"${reference}" is only a part of a name, and this needs an id or a whole name`,
      { candidates: [asCandidate(only)] },
    );
  }
  return only;
}

function notFound({ isForgotten, nearMisses, warnings }: Resolution, reference: string): ConferError {
  if (isForgotten) {
    const hint = `to read it from the agent's files again: ${shellLine(['confer', 'session', 'restore', reference])}`;
    return new ConferError('not_found', `session ${reference} was forgotten`, { hint });
  }
  return new ConferError('not_found', `no session matches "${reference}"`, {
    hint: ['`vrefer --list` shows all sessions', ...warnings].join('; '),
    candidates: nearMisses.length > 0 ? nearMisses.map(asCandidate) : undefined,
  });
}

function asCandidate({ sessionId, ref, name, kind, cwd, updatedAt, machine, owner }: Session): Candidate {
  return { sessionId, ref, name, kind, cwd, updatedAt, machine, owner };
}
