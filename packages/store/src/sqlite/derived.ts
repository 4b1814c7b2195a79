import { rmSync, truncateSync } from 'node:fs';
import { cannotWrite } from '@confer/host';
import { ConferError } from '@confer/protocol';
import type { Database } from '@confer/sqlite';
import { DerivedDataError } from '../contract.js';
import { DatabaseFile } from './file.js';

/** Raise it with any change to the tables: an index of another version is thrown away. */
const VERSION = 4;

/** A conversation's state is sealed as `[key, state]`, behind a checksum of eight digits and a space. */
const totalOf = (key: string): string =>
  `(SELECT substr(state, 10) ->> '$[1].total' FROM conversations WHERE conversations.key = ${key})`;

const SCHEMA = `
  CREATE TABLE catalog (key TEXT PRIMARY KEY, entry TEXT NOT NULL, checkpoint TEXT);
  CREATE TABLE conversations (id INTEGER PRIMARY KEY, key TEXT NOT NULL UNIQUE, state TEXT, note TEXT);
  CREATE TABLE messages (id INTEGER PRIMARY KEY, body TEXT NOT NULL);
  CREATE VIRTUAL TABLE postings USING fts5(words, content = '', contentless_delete = 1, detail = none, tokenize = ascii);
  INSERT INTO postings (postings, rank) VALUES ('hashsize', 16777216), ('automerge', 8);
  CREATE VIRTUAL TABLE indexed_words USING fts5vocab(postings, row);
  CREATE TABLE words (checksum INTEGER NOT NULL, block BLOB NOT NULL);
  CREATE TABLE listing (
    key TEXT PRIMARY KEY, revision TEXT NOT NULL, pending INTEGER NOT NULL DEFAULT 1, removed INTEGER NOT NULL,
    kind TEXT NOT NULL, id TEXT NOT NULL, native_id TEXT NOT NULL, name TEXT NOT NULL, title TEXT,
    parent_id TEXT NOT NULL, folder TEXT NOT NULL, repository TEXT NOT NULL DEFAULT '', updated_at TEXT NOT NULL,
    archived INTEGER NOT NULL, subagent INTEGER NOT NULL, kept_only INTEGER NOT NULL, is_excluded INTEGER NOT NULL,
    unreadable INTEGER NOT NULL, continued_from TEXT, total INTEGER, session TEXT
  );
  CREATE INDEX listing_by_time ON listing (updated_at DESC, key);
  CREATE INDEX listing_by_folder ON listing (folder, removed, archived, unreadable, subagent, kind, updated_at);
  CREATE INDEX listing_by_kind ON listing (kind, key, revision);
  CREATE INDEX listing_by_id ON listing (id);
  CREATE INDEX listing_by_native_id ON listing (native_id);
  CREATE INDEX listing_by_parent ON listing (parent_id);
  CREATE INDEX listing_continuations ON listing (continued_from) WHERE continued_from IS NOT NULL;
  CREATE INDEX listing_titles ON listing (title, key, removed, archived, unreadable) WHERE title IS NOT NULL;
  CREATE INDEX listing_excluded ON listing (updated_at DESC, key) WHERE is_excluded = 1;
  CREATE INDEX listing_pending ON listing (key, revision) WHERE pending = 1;
  CREATE TABLE listing_state (id INTEGER PRIMARY KEY, state TEXT NOT NULL);
  CREATE TRIGGER conversation_changed AFTER UPDATE ON conversations
    BEGIN UPDATE listing SET pending = 1, total = ${totalOf('new.key')} WHERE key = new.key; END;
  CREATE TRIGGER conversation_removed AFTER DELETE ON conversations
    BEGIN UPDATE listing SET pending = 1, total = NULL WHERE key = old.key; END;
  CREATE TRIGGER row_added AFTER INSERT ON listing WHEN ${totalOf('new.key')} IS NOT NULL
    BEGIN UPDATE listing SET total = ${totalOf('new.key')} WHERE key = new.key; END;
  CREATE TABLE reports (question TEXT PRIMARY KEY, report TEXT NOT NULL);
  CREATE TABLE generation (value INTEGER NOT NULL);
  INSERT INTO generation VALUES (1 + abs(random() % 1000000000));
`;

/** The database of the catalog and the index, which can always be made again from the sources. */
export class DerivedFile extends DatabaseFile {
  /** The file as it was when found unusable and beyond repair. It counts as empty until someone changes it. */
  #ignoredStamp: string | undefined;

  constructor(path: string) {
    super(path, {
      version: VERSION,
      upgrade: (database) => database.exec(SCHEMA),
      check() {
        throw new DerivedDataError(`${path} was made by another version of Confer`);
      },
      unreadable: (cause) => new DerivedDataError(`cannot use ${path}: ${cause.message}`, { cause }),
    });
  }

  override async read<T>(empty: T, body: (database: Database) => T): Promise<T> {
    return this.#isIgnored() ? empty : super.read(empty, body);
  }

  override async write<T>(body: (database: Database) => T): Promise<T> {
    if (this.#isIgnored()) throw cannotWrite(this.path, 'it is unusable and cannot be replaced');
    return super.write(body);
  }

  /** Truncated and not deleted, so that other processes' locks stay on the same file. */
  async discard(exclusively: (body: () => Promise<void>) => Promise<void>): Promise<void> {
    this.close();
    const stamp = this.stamp();
    try {
      await exclusively(async () => {
        // Another command that found the same fault got there first.
        if (this.stamp() !== stamp) return;
        if (this.size() > 0) truncateSync(this.path);
        rmSync(`${this.path}-journal`, { force: true });
      });
    } catch (error) {
      if (!ConferError.is(error) && !(error instanceof Error && 'syscall' in error)) throw error;
      this.#ignoredStamp = this.stamp();
    }
  }

  #isIgnored(): boolean {
    return this.#ignoredStamp !== undefined && this.#ignoredStamp === this.stamp();
  }
}
