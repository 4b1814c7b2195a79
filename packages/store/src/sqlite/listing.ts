import type { UsageOutput } from '@confer/protocol';
import type { Database } from '@confer/sqlite';
import { DerivedDataError, parseSessionKey } from '../contract.js';
import type { ListedSession, Listing, ListingFilter, ListingRow, ListingState } from '../listing.js';
import { AFTER_ANY_TEXT, conditionOf, folderColumn } from '../sql.js';
import type { DerivedFile } from './derived.js';
import { type Condition, sqliteCondition } from './dialect.js';
import type { DatabaseFile } from './file.js';
import { seal, sealedList, unseal } from './sealed.js';

const COLUMNS = [
  'revision',
  'removed',
  'kind',
  'id',
  'native_id',
  'name',
  'title',
  'parent_id',
  'folder',
  'updated_at',
  'archived',
  'subagent',
  'kept_only',
  'is_excluded',
  'unreadable',
  'continued_from',
  'session',
] as const;

/** A row that would come out the same is left alone, and so stays as pending as it was. */
const PUT_ROW = `
  INSERT INTO listing (key, ${COLUMNS.join(', ')}) VALUES (?${', ?'.repeat(COLUMNS.length)})
  ON CONFLICT (key) DO UPDATE SET pending = 1, ${COLUMNS.map((name) => `${name} = excluded.${name}`).join(', ')}
  WHERE revision <> excluded.revision OR session IS NOT excluded.session`;

const MAX_REPORTS = 16;

type OutlineRow = [key: string, title: string | null, folder: string, updatedAt: string, total: number | null];

export function sqliteListing(file: DerivedFile, kept: DatabaseFile): Listing {
  /** Rows that another command has thrown away since they were refreshed must not pass for no sessions. */
  async function query<T>(body: (database: Database) => T): Promise<T> {
    const answer = await file.read(undefined, (database) =>
      hasState(database) ? { value: body(database) } : undefined,
    );
    if (answer) return answer.value;
    throw new DerivedDataError('the listing was emptied');
  }

  return {
    find: (filter, { offset = 0, limit = -1 } = {}) =>
      query((database) => {
        const { sql, values } = whereOf(filter);
        const page = `SELECT session FROM listing WHERE ${sql} ORDER BY updated_at DESC, key
          LIMIT CAST(? AS INTEGER) OFFSET CAST(? AS INTEGER)`;
        return unseal<ListedSession>(
          database.all(`SELECT ${sealedList('session')} FROM (${page})`, [...values, limit, offset]),
        );
      }),

    count: (filter) =>
      query((database) => {
        const { sql, values } = whereOf(filter);
        return Number(database.all(`SELECT count(*) AS amount FROM listing WHERE ${sql}`, values)[0]?.amount);
      }),

    outlines: (filter) =>
      query((database) => {
        const { sql, values } = whereOf(filter);
        const columns = 'key, title, folder, updated_at, total';
        const rows = tuples<OutlineRow>(database, columns, `listing WHERE ${sql}`, values);
        return rows.map(([key, title, folder, updatedAt, total]) => ({
          key,
          title: title ?? undefined,
          cwd: folder || undefined,
          updatedAt: updatedAt || undefined,
          total: total ?? 0,
        }));
      }),

    folders: () =>
      query((database) => {
        const distinct = "(SELECT DISTINCT folder FROM listing WHERE removed = 0 AND folder <> '')";
        return tuples<[string]>(database, 'folder', distinct, []).flat();
      }),

    titles: (filter) =>
      query((database) => {
        const { sql, values } = whereOf(filter);
        return new Map(pairs(database, 'key, title', `listing WHERE title IS NOT NULL AND ${sql}`, values));
      }),

    idsStartingWith: (starts) =>
      query((database) => {
        const matching = (column: string, condition: string): [string, string][] =>
          pairs(
            database,
            `listing.key, listing.${column}`,
            `json_each(?) AS start CROSS JOIN listing
             WHERE listing.${column} >= start.value AND listing.${column} < start.value || ? AND ${condition}`,
            [JSON.stringify(starts), AFTER_ANY_TEXT],
          );
        const found = [...matching('id', 'removed = 0'), ...matching('native_id', 'native_id <> listing.id')];
        return found.map(([key, id]) => ({ key, id }));
      }),

    state: () => file.read(undefined, readState),
    keptStamp: async () => kept.stamp(),

    revisions: (kind, endings) =>
      file.read(new Map(), (database) => {
        const { sql, values } = sqliteCondition(({ value, among }) => {
          const ofKind = `kind = ${value(kind)} AND revision <> ''`;
          return endings ? `${ofKind} AND ${among('substr(key, -1)', endings)}` : ofKind;
        });
        return new Map(pairs(database, 'key, revision', `listing WHERE ${sql}`, values));
      }),

    pendingKeys: () =>
      file.read([], (database) =>
        pairs(database, 'key, revision', 'listing WHERE pending = 1', []).map(([key]) => key),
      ),

    replace: (rows, { basis, stamps }) =>
      file.write((database) => {
        const keys = JSON.stringify(rows.map(({ key }) => key));
        database.run('DELETE FROM listing WHERE key NOT IN (SELECT value FROM json_each(?))', [keys]);
        putRows(database, rows);
        dropReports(database);
        const edition = (readState(database)?.edition ?? 0) + 1;
        return writeState(database, { basis, stamps, edition, isSynced: false });
      }),

    update: (rows, { basis, stamps }) =>
      file.write((database) => {
        const state = readState(database);
        if (state?.basis !== basis) return false;
        putRows(database, rows);
        dropReports(database);
        writeState(database, { ...state, stamps });
        return true;
      }),

    reports: {
      find: (question) =>
        file.read(undefined, (database) => {
          const sql = `SELECT ${sealedList('report')} FROM reports WHERE question = ?`;
          return unseal<UsageOutput>(database.all(sql, [question]))[0];
        }),
      save: (question, report, { edition, stamps }) =>
        file.write((database) => {
          const state = readState(database);
          if (state?.edition !== edition || JSON.stringify(state.stamps) !== JSON.stringify(stamps)) return;
          database.run('REPLACE INTO reports VALUES (?, ?)', [question, seal(report)]);
          database.run(`DELETE FROM reports WHERE rowid <= last_insert_rowid() - ${MAX_REPORTS}`, []);
        }),
    },

    recordSync: ({ edition, basis, isSynced, done, pending }) =>
      file.write((database) => {
        const state = readState(database);
        if (state?.edition !== edition) return;
        for (const { key, revision } of done) {
          database.run('UPDATE listing SET pending = 0 WHERE key = ? AND revision = ? AND pending = 1', [
            key,
            revision,
          ]);
        }
        for (const key of pending) database.run('UPDATE listing SET pending = 1 WHERE key = ?', [key]);
        writeState(database, { ...state, basis, isSynced });
      }),
  };
}

export function dropReports(database: Database): void {
  database.exec('DELETE FROM reports');
}

function whereOf({
  folders,
  exceptKeys,
  continuedFromId,
  isKeptOnly,
  isExcluded,
  isUnreadable,
  ...shared
}: ListingFilter): Condition {
  return sqliteCondition((dialect) => {
    const tests = [conditionOf(shared, dialect)];
    if (folders) tests.push(dialect.among('folder', folders));
    if (exceptKeys?.length) tests.push(`NOT ${dialect.among('key', exceptKeys)}`);
    if (continuedFromId !== undefined) tests.push(dialect.among('continued_from', [continuedFromId]));
    if (isKeptOnly !== undefined) tests.push(`kept_only = ${Number(isKeptOnly)}`);
    if (isExcluded !== undefined) tests.push(`is_excluded = ${Number(isExcluded)}`);
    if (isUnreadable !== undefined) tests.push(`unreadable = ${Number(isUnreadable)}`);
    return tests.join(' AND ');
  });
}

const pairs = tuples<[string, string]>;

/** Some columns of many rows. They come as one value, which is many times faster than row by row. */
function tuples<Row>(database: Database, columns: string, from: string, values: Condition['values']): Row[] {
  const sql = `SELECT CAST(json_group_array(json_array(${columns})) AS BLOB) AS list FROM ${from}`;
  return JSON.parse(String(database.all(sql, values)[0]?.list)) as Row[];
}

function putRows(database: Database, rows: readonly ListingRow[]): void {
  for (const row of rows) {
    const columns = columnsOf(row);
    database.run(PUT_ROW, [row.key, ...COLUMNS.map((name) => columns[name])]);
  }
}

function columnsOf({ key, revision, session }: ListingRow): Record<(typeof COLUMNS)[number], string | number | null> {
  const facts = session?.facts;
  return {
    revision,
    removed: Number(session === undefined),
    kind: parseSessionKey(key).kind,
    id: session?.id ?? '',
    native_id: session?.nativeId ?? session?.id ?? '',
    name: session?.foldedName ?? '',
    title: facts?.isTitled ? facts.name : null,
    parent_id: facts?.parent?.id ?? '',
    folder: folderColumn(facts?.cwd),
    updated_at: facts?.updatedAt ?? '',
    archived: Number(facts?.archived === true),
    subagent: Number(facts?.parent?.relation === 'subagent'),
    kept_only: Number(session?.isKeptOnly === true),
    is_excluded: Number(session?.isExcluded === true),
    unreadable: Number(facts?.unreadable !== undefined),
    continued_from: facts?.continuedFromId ?? null,
    session: session ? seal(session) : null,
  };
}

function hasState(database: Database): boolean {
  return database.all('SELECT 1 FROM listing_state').length > 0;
}

function readState(database: Database): ListingState | undefined {
  return unseal<ListingState>(database.all(`SELECT ${sealedList('state')} FROM listing_state`))[0];
}

function writeState(database: Database, state: ListingState): ListingState {
  database.run('REPLACE INTO listing_state VALUES (1, ?)', [seal(state)]);
  return state;
}
