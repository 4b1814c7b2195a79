import { foldName } from '@confer/resolver';
import type { ListedSession, ListingRow } from '@confer/store';
import { type Entry, isArchived, nameOf } from '../catalog/entry.js';
import type { Catalog } from '../catalog/load.js';
import { revisionOf } from '../catalog/revision.js';

/** No source has this revision, so every refresh tries a source that failed again. */
const FAILED = 'failed';

export function asListed(entry: Entry): ListedSession {
  const { key, kind, id, nativeId, facts, mark, original, kept, excluded } = entry;
  const name = nameOf(entry);
  return {
    key,
    kind,
    id,
    nativeId,
    facts: { ...facts, name, isTitled: facts.isTitled || mark?.name !== undefined, archived: isArchived(entry) },
    foldedName: foldName(name),
    path: original?.source.path,
    isKeptOnly: (!original && kept !== undefined) || undefined,
    isExcluded: excluded || undefined,
  };
}

/** A row for each key that the catalog was loaded for. */
export function rowsOf(catalog: Catalog): ListingRow[] {
  const entries = new Map(catalog.entries.map((entry) => [entry.key, entry]));
  return keysOf(catalog).map((key) => {
    const entry = entries.get(key);
    return { key, revision: rowRevision(catalog, key), session: entry && asListed(entry) };
  });
}

export function keysOf({ keys, originals, entries }: Catalog): readonly string[] {
  return keys ?? [...new Set([...originals.keys(), ...entries.map(({ key }) => key)])];
}

export function rowRevision({ originals, failed }: Catalog, key: string): string {
  const original = originals.get(key);
  if (!original) return '';
  return failed.has(key) ? FAILED : revisionOf(original);
}

/** An excluded session is stored with its id and its times, and without its directory or anything that was said in it. */
export function storable(row: ListingRow): ListingRow {
  const { session } = row;
  if (!session?.isExcluded || session.isKeptOnly) return row;
  const { parent, createdAt, updatedAt, archived, unreadable, continuedFromId } = session.facts;
  const facts = { name: '', isTitled: false, parent, createdAt, updatedAt, archived, unreadable, continuedFromId };
  return { ...row, session: { ...session, facts, foldedName: '', isRedacted: true, hasTitle: session.facts.isTitled } };
}
