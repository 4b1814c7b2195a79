// Records are stored as "<CRC-32> <JSON>". SQLite notices a damaged page, but not damaged text inside a sound one.
import { crc32 } from 'node:zlib';
import { type Row, SqliteError } from '@confer/sqlite';

const NEWLINE = 10;

export function seal(value: unknown): string {
  const json = JSON.stringify(value);
  return `${crc32(json).toString(16).padStart(8, '0')} ${json}`;
}

/** Selects a column's sealed records as one value, which is many times faster than row by row. */
export function sealedList(column: string): string {
  return `CAST(group_concat(${column}, char(10)) AS BLOB) AS sealed`;
}

/** The records in the result of a `sealedList` query. The checksum vouches for their type. */
export function unseal<T>([row]: Row[], see?: (record: T, sealed: string) => void): T[] {
  const bytes = row?.sealed;
  if (!Buffer.isBuffer(bytes)) return [];
  // Decoded line by line: one character outside ASCII would slow the decoding and parsing of all the others.
  const records: T[] = [];
  for (let start = 0, end = 0; start <= bytes.length; start = end + 1) {
    end = bytes.indexOf(NEWLINE, start);
    if (end < 0) end = bytes.length;
    const line = bytes.toString('utf8', start, end);
    const json = line.slice(9);
    if (Number.parseInt(line.slice(0, 8), 16) !== crc32(json)) throw damaged('a record fails its checksum');
    const record = JSON.parse(json) as T;
    see?.(record, line);
    records.push(record);
  }
  return records;
}

export function damaged(message: string): SqliteError {
  return new SqliteError('damaged', message);
}

export function isDamage(error: unknown): error is SqliteError {
  return error instanceof SqliteError && (error.fault === 'damaged' || error.fault === 'other');
}

/** What `read` gives, or undefined when it meets damage. */
export function unlessDamaged<T>(read: () => T): T | undefined {
  try {
    return read();
  } catch (error) {
    if (isDamage(error)) return undefined;
    throw error;
  }
}
