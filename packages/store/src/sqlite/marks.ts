import type { Database } from '@confer/sqlite';
import type { Mark } from '../contract.js';
import type { Store } from '../store.js';
import type { DatabaseFile } from './file.js';
import { seal, sealedList, unseal } from './sealed.js';

export const MARKS_MIGRATIONS = ['CREATE TABLE marks (key TEXT PRIMARY KEY, mark TEXT NOT NULL)'];

export function sqliteMarks(file: DatabaseFile): Store['marks'] {
  return {
    all: () => file.read(new Map(), allMarks),
    update: (changes) =>
      file.write((database) => {
        const current = allMarks(database);
        for (const [key, change] of changes) {
          const mark = { ...current.get(key), ...change };
          if (JSON.stringify(mark) === '{}') database.run('DELETE FROM marks WHERE key = ?', [key]);
          else database.run('REPLACE INTO marks VALUES (?, ?)', [key, seal([key, mark])]);
        }
      }),
  };
}

function allMarks(database: Database): Map<string, Mark> {
  return new Map(unseal<[string, Mark]>(database.all(`SELECT ${sealedList('mark')} FROM marks`)));
}
