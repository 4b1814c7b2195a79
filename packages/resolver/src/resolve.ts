import { foldName } from './fold-name.js';
import { nearMisses } from './near-misses.js';
import { MIN_PREFIX_LENGTH } from './prefixes.js';

/** How a reference matched. The tiers are tried in this order. */
export type Tier = 'id' | 'id-prefix' | 'name' | 'name-substring';

/** Tells the resolver how to look at the caller's records. */
export interface Accessors<T> {
  /** The record's id, or all of its ids. Ids are case-sensitive. */
  id: (record: T) => string | readonly string[];
  name?: (record: T) => string | null | undefined;
}

export type Resolution<T> =
  | { status: 'found'; tier: Tier; record: T }
  | { status: 'ambiguous'; tier: Tier; candidates: T[] }
  | { status: 'not-found'; nearMisses: T[] };

/**
 * Finds the one record that `reference` means: by whole id, id prefix of 8 or more, whole name, then name substring.
 * The first tier with a match decides, and a tie there is an ambiguity. Candidates keep the order of `records`.
 *
 * @example
 * const result = resolve('rate', jobs, { id: (job) => job.id, name: (job) => job.title });
 * if (result.status === 'found') console.log(result.record);
 */
export function resolve<T>(reference: string, records: Iterable<T>, accessors: Accessors<T>): Resolution<T> {
  const wanted = reference.trim();
  if (wanted === '') return { status: 'not-found', nearMisses: [] };

  const all = [...records];
  const idsOf = (record: T): readonly string[] => {
    const ids = accessors.id(record);
    return typeof ids === 'string' ? [ids] : ids;
  };
  const nameOf = (record: T): string => foldName(accessors.name?.(record) ?? '');
  const wantedName = foldName(wanted);

  const tiers: [Tier, (record: T) => boolean][] = [
    ['id', (record) => idsOf(record).includes(wanted)],
    ['id-prefix', (record) => wanted.length >= MIN_PREFIX_LENGTH && idsOf(record).some((id) => id.startsWith(wanted))],
    ['name', (record) => nameOf(record) === wantedName],
    ['name-substring', (record) => nameOf(record).includes(wantedName)],
  ];
  for (const [tier, matches] of tiers) {
    const candidates = all.filter(matches);
    if (candidates.length > 1) return { status: 'ambiguous', tier, candidates };
    if (candidates.length === 1) return { status: 'found', tier, record: candidates[0] as T };
  }
  return { status: 'not-found', nearMisses: nearMisses(wantedName, all, idsOf, nameOf) };
}
