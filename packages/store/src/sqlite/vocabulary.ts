// The distinct words of the index, for finding those that contain a fragment. FTS5 has them too, but takes long to
// list them, so they are copied into a few long blocks. Without any block, FTS5 itself is asked.
import { crc32 } from 'node:zlib';
import type { Database } from '@confer/sqlite';
import { damaged } from './sealed.js';

/** Tags are stored behind the last private-use character, so they sort after every word. */
export const TAG_PREFIX = '\u{10fffd}';
const SEPARATOR = ' ';
/** Each write adds a block, and a word can be in several. Past this many, they are merged. */
const MAX_BLOCKS = 64;
/** Past this much text in one write, listing all words once at the end is cheaper than picking out the new ones. */
const BULK_CHARACTERS = 1024 * 1024;

export function addWords(database: Database, texts: readonly string[]): void {
  const blocks = blockCount(database);
  if (blocks === 0 || texts.reduce((sum, { length }) => sum + length, 0) > BULK_CHARACTERS) {
    dropVocabulary(database);
    return;
  }
  const merged = blocks >= MAX_BLOCKS ? blocksOf(database).map(String) : [];
  if (merged.length > 0) dropVocabulary(database);
  const words = new Set([...merged, ...texts].flatMap((text) => text.split(SEPARATOR)));
  insertBlock(database, Buffer.from([...words, ''].join(SEPARATOR)));
}

export function dropVocabulary(database: Database): void {
  database.run('DELETE FROM words');
}

export function hasVocabulary(database: Database): boolean {
  return blockCount(database) > 0;
}

export function buildVocabulary(database: Database): void {
  if (!hasVocabulary(database)) insertBlock(database, indexedWords(database));
}

export function wordsContaining(database: Database, fragment: string, limit: number): string[] {
  const found = new Set<string>();
  const blocks = blocksOf(database);
  for (const block of blocks.length > 0 ? blocks : [indexedWords(database)]) {
    for (let at = block.indexOf(fragment); at >= 0 && found.size < limit; ) {
      const end = block.indexOf(SEPARATOR, at);
      found.add(block.toString('utf8', block.lastIndexOf(SEPARATOR, at) + 1, end));
      at = block.indexOf(fragment, end + 1);
    }
  }
  return [...found];
}

function indexedWords(database: Database): Buffer {
  const sql =
    "SELECT CAST(coalesce(group_concat(term, ' '), '') || ' ' AS BLOB) AS block FROM indexed_words WHERE term < ?";
  return Buffer.from(database.all(sql, [TAG_PREFIX])[0]?.block as Buffer);
}

function blockCount(database: Database): number {
  return Number(database.all('SELECT count(*) AS blocks FROM words')[0]?.blocks);
}

function insertBlock(database: Database, block: Buffer): void {
  database.run('INSERT INTO words (checksum, block) VALUES (?, ?)', [crc32(block), block]);
}

function blocksOf(database: Database): Buffer[] {
  const rows = database.all('SELECT CAST(checksum AS INTEGER) AS checksum, CAST(block AS BLOB) AS block FROM words');
  return rows.map(({ checksum, block }) => {
    if (Buffer.isBuffer(block) && crc32(block) === checksum) return block;
    throw damaged('a block of words fails its checksum');
  });
}
