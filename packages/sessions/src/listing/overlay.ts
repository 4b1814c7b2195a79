// Where rows cannot be saved, as in a read-only home, they are laid over the stored ones in memory. So the filter is
// written twice: as SQL in the store, and here. One suite holds the two to the same answers.
import { escapeRegExp, folderPrefix, isCaseless, within } from '@confer/host';
import type { ListedSession, ListingFilter, ListingQueries, ListingRow } from '@confer/store';
import { newestFirst } from '../catalog/entry.js';

type Test = (session: ListedSession) => boolean;

/** `rows` take the place of those in `stored` with the same keys. */
export function overlay(
  stored: ListingQueries | undefined,
  rows: readonly Omit<ListingRow, 'revision'>[],
): ListingQueries {
  if (stored && rows.length === 0) return stored;
  const keys = rows.map(({ key }) => key);
  const sessions = rows.flatMap(({ session }) => session ?? []);
  const own = (filter: ListingFilter): ListedSession[] => sessions.filter(testOf(filter));
  const others = (filter: ListingFilter): ListingFilter => ({
    ...filter,
    exceptKeys: [...(filter.exceptKeys ?? []), ...keys],
  });

  return {
    async find(filter, { offset = 0, limit } = {}) {
      const end = limit === undefined ? undefined : offset + limit;
      const below = (await stored?.find(others(filter), { limit: end })) ?? [];
      return [...below, ...own(filter)].sort(newestFirst).slice(offset, end);
    },
    count: async (filter) => ((await stored?.count(others(filter))) ?? 0) + own(filter).length,
    async outlines(filter) {
      const above = own(filter).map(({ key, facts: { name, isTitled, cwd, updatedAt } }) => ({
        key,
        title: isTitled ? name : undefined,
        cwd,
        updatedAt,
      }));
      return [...((await stored?.outlines(others(filter))) ?? []), ...above];
    },
    async folders() {
      const above = sessions.map(folderOf).filter(Boolean);
      return [...new Set([...((await stored?.folders()) ?? []), ...above])];
    },
    async titles(filter) {
      const titles = (await stored?.titles(others(filter))) ?? new Map<string, string>();
      for (const { key, facts } of own(filter)) if (facts.isTitled) titles.set(key, facts.name);
      return titles;
    },
    async idsStartingWith(starts) {
      const replaced = new Set(keys);
      const below = (await stored?.idsStartingWith(starts)) ?? [];
      const wanted = new Set(starts);
      const lengths = [...new Set(starts.map(({ length }) => length))];
      const above = sessions
        .flatMap((session) => idsOf(session).map((id) => ({ key: session.key, id })))
        .filter(({ id }) => lengths.some((length) => wanted.has(id.slice(0, length))));
      return [...below.filter(({ key }) => !replaced.has(key)), ...above];
    },
  };
}

function folderOf({ facts: { cwd } }: ListedSession): string {
  return cwd === undefined ? '' : folderPrefix(cwd);
}

function idsOf({ id, nativeId = id }: ListedSession): string[] {
  return nativeId === id ? [id] : [id, nativeId];
}

function among(wanted: readonly string[], valuesOf: (session: ListedSession) => string[]): Test {
  const set = new Set(wanted);
  return (session) => valuesOf(session).some((value) => set.has(value));
}

function inFolders(folders: readonly string[]): Test {
  const isInside = within(folders, false);
  return ({ facts }) => isInside(facts.cwd);
}

function inFolderNamed(part: string): Test {
  const inAnyCase = new RegExp(escapeRegExp(part), 'iu');
  return (session) => {
    const folder = folderOf(session);
    return isCaseless(folder) ? inAnyCase.test(folder) : folder.includes(part);
  };
}

function allOf(tests: readonly Test[]): Test {
  return (session) => tests.every((test) => test(session));
}

const TESTS: { [Name in keyof ListingFilter]-?: (given: NonNullable<ListingFilter[Name]>) => Test } = {
  keys: (keys) => among(keys, ({ key }) => [key]),
  exceptKeys(keys) {
    const excepted = new Set(keys);
    return ({ key }) => !excepted.has(key);
  },
  kinds: (kinds) => among(kinds, ({ kind }) => [kind]),
  places: (places) => allOf(places.map(({ folders }) => inFolders(folders))),
  folders: (folders) => among(folders, (session) => [folderOf(session)]),
  folderPart: inFolderNamed,
  since: (since) => (session) => (session.facts.updatedAt ?? '') >= since,
  until: (until) => (session) => session.facts.updatedAt !== undefined && session.facts.updatedAt <= until,
  archived: (archived) => (session) => (session.facts.archived === true) === archived,
  subagent: (subagent) => (session) => (session.facts.parent?.relation === 'subagent') === subagent,
  ids: (ids) => among(ids, idsOf),
  idPrefix: (prefix) => (session) => idsOf(session).some((id) => id.startsWith(prefix)),
  foldedName: (name) => (session) => session.foldedName === name,
  namePart: (part) => (session) => session.foldedName.includes(part),
  parentIds: (ids) => among(ids, ({ facts }) => [facts.parent?.id ?? '']),
  continuedFromId: (id) => (session) => session.facts.continuedFromId === id,
  isKeptOnly: (wanted) => (session) => (session.isKeptOnly === true) === wanted,
  isExcluded: (wanted) => (session) => (session.isExcluded === true) === wanted,
  isUnreadable: (wanted) => (session) => (session.facts.unreadable !== undefined) === wanted,
};

function testOf(filter: ListingFilter): Test {
  const given = Object.entries(filter).filter(([, wanted]) => wanted !== undefined);
  return allOf(given.map(([name, wanted]) => TESTS[name as keyof ListingFilter](wanted as never)));
}
