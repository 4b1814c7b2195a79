import type { Connection, Driver, Parameter } from './connection.js';

type DatabaseSync = new (
  uri: string,
) => Omit<Connection, 'prepare'> & {
  prepare(sql: string): { all(...parameters: Parameter[]): unknown[]; run(...parameters: Parameter[]): unknown };
};

/** `node:sqlite`, where this Node has it with FTS5. */
export function nodeDriver(): Driver | undefined {
  const builtIn = withoutWarnings(() => process.getBuiltinModule('node:sqlite')) as
    | { DatabaseSync: DatabaseSync }
    | undefined;
  if (!builtIn || !hasFullTextSearch(builtIn.DatabaseSync)) return undefined;
  return (uri) => {
    const database = new builtIn.DatabaseSync(uri);
    return {
      exec: (sql) => database.exec(sql),
      close: () => database.close(),
      prepare(sql) {
        const statement = database.prepare(sql);
        return {
          all: (parameters) => statement.all(...parameters),
          run: (parameters) => void statement.run(...parameters),
        };
      },
    };
  };
}

function hasFullTextSearch(Database: DatabaseSync): boolean {
  const probe = new Database(':memory:');
  try {
    probe.exec('CREATE VIRTUAL TABLE probe USING fts5(text)');
    return true;
  } catch {
    return false;
  } finally {
    probe.close();
  }
}

/** Node 22 warns on stderr that the module is experimental, which is no news to our users. */
function withoutWarnings<T>(load: () => T): T {
  const { emitWarning } = process;
  process.emitWarning = () => {};
  try {
    return load();
  } finally {
    process.emitWarning = emitWarning;
  }
}
