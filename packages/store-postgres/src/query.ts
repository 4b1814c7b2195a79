export type Query = <Row extends object>(sql: string, values?: readonly unknown[]) => Promise<Row[]>;

/** The JSON in a one-column result. */
export function parsed<T>(rows: readonly { json: string }[]): T[] {
  return rows.map(({ json }) => JSON.parse(json) as T);
}

/** The JSON in a result, by key. */
export function keyed<T>(rows: readonly { key: string; json: string }[]): Map<string, T> {
  return new Map(rows.map(({ key, json }) => [key, JSON.parse(json) as T]));
}

/** Turns rows into one array for each column, which `unnest` turns back. So a statement takes any number of rows. */
export function columnsIn(rows: readonly unknown[][], width: number): unknown[][] {
  return Array.from({ length: width }, (_, column) => rows.map((row) => row[column]));
}
