import type { SqlValue } from '@confer/sqlite';
import type { Dialect } from '../sql.js';

export interface Condition {
  sql: string;
  values: SqlValue[];
}

/** A condition in SQLite's dialect, with the values that it takes. */
export function sqliteCondition(write: (dialect: Dialect) => string): Condition {
  const values: SqlValue[] = [];
  const value = (given: SqlValue): string => {
    values.push(given);
    return '?';
  };
  const sql = write({
    value,
    among: (column, list) => `${column} IN (SELECT value FROM json_each(${value(JSON.stringify(list))}))`,
    contains: (column, part) => `instr(${column}, ${value(part)}) > 0`,
    hasRun: (column, places, where) =>
      `${column} GLOB ${value(`${where === 'start' ? '' : '*'}${places.map(globOf).join('')}*`)}`,
  });
  return { sql, values };
}

/** A pattern for one of these characters. Brackets also take the meaning from a wildcard. */
function globOf(characters: readonly string[]): string {
  const all = characters.join('');
  return characters.length > 1 || '*?['.includes(all) ? `[${all}]` : all;
}
