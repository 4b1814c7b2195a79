// What the stores that speak SQL have in common. It is for them alone.
import { CASELESS_ROOTS, folderPatterns, folderPrefix } from '@confer/host';
import type { SavedUsage } from '@confer/protocol';
import type { Bookmark, Change, IndexedMessage, IndexState } from './contract.js';
import { NAME_KEY, type PushedChange, type PushedFilter, type PushedSession } from './pushed.js';

/** Sorts after anything that can follow a prefix. */
export const AFTER_ANY_TEXT = '\u{10ffff}';

export interface Dialect {
  /** Each gives SQL for a value, which it has added to the statement's parameters. */
  value(value: string | number): string;
  among(column: string, values: readonly string[]): string;
  contains(column: string, part: string): string;
  /** Whether the column has a run of characters, each of them one of those given for its place. */
  hasRun(column: string, places: readonly string[][], where: 'start' | 'anywhere'): string;
}

/** The columns that pushed sessions are found by. */
export function columnsOf(session: PushedSession): Record<string, string | number> {
  const { key, owner, origin, kind, id, nativeId = id, cwd, repository = '', updatedAt = '', parent } = session;
  return {
    key,
    owner,
    origin,
    kind,
    id,
    native_id: nativeId,
    name: session.foldedName,
    parent_id: parent?.id ?? '',
    folder: folderColumn(cwd),
    repository,
    updated_at: updatedAt,
    archived: Number(session.archived),
    subagent: Number(parent?.relation === 'subagent'),
    removed: Number(session.removed !== undefined),
  };
}

export function folderColumn(cwd: string | undefined): string {
  return cwd === undefined ? '' : folderPrefix(cwd);
}

export function conditionOf(filter: PushedFilter, { value, among, contains, hasRun }: Dialect): string {
  const startsWith = (column: string, prefix: string): string =>
    `(${column} >= ${value(prefix)} AND ${column} < ${value(prefix + AFTER_ANY_TEXT)})`;
  const anyOf = (tests: string[]): string => `(${tests.join(' OR ')})`;
  const inFolder = (folder: string): string => {
    const starts = folderPatterns(folder).map(({ prefix, ignoresCase }) =>
      ignoresCase ? hasRun('folder', inAnyCase(prefix), 'start') : startsWith('folder', prefix),
    );
    // Earlier releases stored `/shop/../secret` as it came.
    return `${anyOf(starts)} AND NOT ${anyOf([contains('folder', '/../')])}`;
  };
  const isCaseless = (): string =>
    anyOf(["substr(folder, 2, 2) = ':/'", ...CASELESS_ROOTS.map((root) => startsWith('folder', root))]);
  const tests: { [Name in keyof PushedFilter]-?: (given: NonNullable<PushedFilter[Name]>) => string } = {
    keys: (keys) => among('key', keys),
    owner: (owner) => `owner = ${value(owner)}`,
    origin: (origin) => `origin = ${value(origin)}`,
    kinds: (kinds) => among('kind', kinds),
    places: (places) =>
      places
        .map(({ repositories, folders }) => anyOf([among('repository', repositories), ...folders.map(inFolder)]))
        .join(' AND '),
    folderPart: (part) =>
      anyOf([contains('folder', part), `${isCaseless()} AND ${hasRun('folder', inAnyCase(part), 'anywhere')}`]),
    since: (since) => `updated_at >= ${value(since)}`,
    until: (until) => `updated_at <> '' AND updated_at <= ${value(until)}`,
    archived: (archived) => `archived = ${Number(archived)}`,
    subagent: (subagent) => `subagent = ${Number(subagent)}`,
    ids: (ids) => anyOf([among('id', ids), among('native_id', ids)]),
    idPrefix: (prefix) => anyOf([startsWith('id', prefix), startsWith('native_id', prefix)]),
    foldedName: (name) => `name = ${value(name)}`,
    namePart: (part) => contains('name', part),
    parentIds: (ids) => among('parent_id', ids),
    except: ({ origin, ids }) => `NOT (origin = ${value(origin)} AND ${among('id', ids)})`,
    withRemoved: () => '',
    afterVersion: (version) => `version > ${value(version)}`,
  };
  const given = Object.entries(filter).filter(([, wanted]) => wanted !== undefined);
  const conditions = given.map(([name, wanted]) => tests[name as keyof PushedFilter](wanted as never));
  return [filter.withRemoved ? '1 = 1' : 'removed = 0', ...conditions].filter(Boolean).join(' AND ');
}

/** Each character with its other cases. SQLite's own `lower` knows only ASCII, and PostgreSQL's depends on its locale. */
function inAnyCase(text: string): string[][] {
  return [...text].map((character) => {
    const cases = new Set([character, character.toLowerCase(), character.toUpperCase()]);
    return [...cases].filter((form) => [...form].length === 1);
  });
}

export function orderOf({ afterVersion }: PushedFilter): string {
  return afterVersion === undefined ? 'updated_at DESC, key' : 'version';
}

export function baseHolds({ base }: PushedChange, stored: PushedSession | undefined): boolean {
  return base === undefined || (stored?.removed !== 'deleted' && base === (stored?.digest || null));
}

/** A change as the index takes it. The name is a conversation of one message, rewritten only when it differs. */
export function indexChangesOf(
  { session, messages, nameWords, usage }: PushedChange,
  stored: PushedSession | undefined,
): Change<IndexState, Bookmark, IndexedMessage>[] {
  const { key, name, total } = session;
  const changeOf = (own: string, all: IndexedMessage[], length: number): Change<IndexState, never, IndexedMessage> => ({
    key: own,
    messages: all,
    state: { revision: '', total: length, characters: 0 },
  });
  const named = {
    index: 0,
    role: 'user' as const,
    text: '',
    timestamp: null,
    tools: [],
    paths: [],
    tags: [],
    words: nameWords,
  };
  const isRenamed = stored?.name !== name || stored.isTitled !== session.isTitled;
  return [
    { ...changeOf(key, messages, total), note: usage && { revision: '', checkpoint: null, usage } },
    ...(isRenamed ? [changeOf(NAME_KEY + key, nameWords ? [named] : [], nameWords ? 1 : 0)] : []),
  ];
}

/** The model calls that `indexChangesOf` put in these notes. */
export function usageIn(notes: ReadonlyMap<string, Bookmark>): Map<string, SavedUsage> {
  return new Map([...notes].flatMap(([key, { usage }]) => (usage ? [[key, usage] as const] : [])));
}
