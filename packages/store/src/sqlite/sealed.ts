// Records are stored as "<CRC-32> <JSON>". SQLite notices a damaged page, but not damaged text inside a sound one.
import { crc32 } from 'node:zlib';
import { type Row, SqliteError } from '@confer/sqlite';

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
  return bytes
    .toString()
    .split('\n')
    .map((line) => {
      const json = line.slice(9);
      if (Number.parseInt(line.slice(0, 8), 16) !== crc32(json)) throw damaged('a record fails its checksum');
      const record = JSON.parse(json) as T;
      see?.(record, line);
      return record;
    });
}

export function damaged(message: string): SqliteError {
  return new SqliteError('damaged', message);
}
