import { existsSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { openDatabase } from '@confer/sqlite';
import { expect, test } from 'vitest';
import { scratchFolder } from '../../../test/scratch.js';

function notes(name = 'notes.db') {
  const path = join(scratchFolder(), name);
  const database = openDatabase(path);
  database.exec('CREATE TABLE notes (id INTEGER PRIMARY KEY, value)');
  return { path, database };
}

const fault = (name) => expect.objectContaining({ name: 'SqliteError', fault: name });

test('binds booleans and a lone blob, and returns blobs as buffers', () => {
  const { database } = notes('odd ?name#%.db');
  database.run('INSERT INTO notes (value) VALUES (?)', [true]);
  database.run('INSERT INTO notes (value) VALUES (?)', [Buffer.from([0, 255])]);
  expect(database.all('SELECT value FROM notes')).toEqual([{ value: 1 }, { value: Buffer.from([0, 255]) }]);
});

test('a statement works again after it failed, and a failed transaction leaves nothing', () => {
  const { database } = notes();
  const insert = (id) => database.run('INSERT INTO notes (id) VALUES (?)', [id]);
  expect(() => database.transaction('write', () => [1, 1].forEach(insert))).toThrow(/UNIQUE/);
  insert(2);
  expect(database.all('SELECT id FROM notes')).toEqual([{ id: 2 }]);
});

test('a read-only open neither writes nor creates', () => {
  const { path } = notes();
  const parameters = { mode: 'ro' };
  expect(() => openDatabase(path, { parameters }).run('INSERT INTO notes (id) VALUES (1)')).toThrow(fault('read-only'));
  expect(() => openDatabase(`${path}.missing`, { parameters })).toThrow(fault('inaccessible'));
  expect(existsSync(`${path}.missing`)).toBe(false);
});

test('names a locked, a full and a damaged database', () => {
  const { path, database } = notes();
  database.exec('BEGIN EXCLUSIVE');
  expect(() => openDatabase(path, { busyTimeoutMs: 0 }).all('SELECT * FROM notes')).toThrow(fault('busy'));
  database.exec('ROLLBACK; PRAGMA max_page_count = 3');
  expect(() => database.run('INSERT INTO notes (value) VALUES (zeroblob(100000))')).toThrow(fault('full'));
  writeFileSync(`${path}.junk`, 'junk'.repeat(500));
  expect(() => openDatabase(`${path}.junk`).all('SELECT * FROM notes')).toThrow(fault('damaged'));
});

test('refuses work once closed', () => {
  const { database } = notes();
  database.close();
  expect(() => database.run('INSERT INTO notes (id) VALUES (1)')).toThrow(/is closed/);
});

test('a failure is named by its code, whatever words its text quotes', () => {
  const { database } = notes();
  expect(() => database.all('SELECT * FROM "the disk is full, or is locked"')).toThrow(fault('other'));
});
