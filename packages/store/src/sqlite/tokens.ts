import type { SqlValue } from '@confer/sqlite';
import type { Token, Tokens } from '../pushed.js';
import type { DatabaseFile } from './file.js';
import { seal, sealedList, unseal } from './sealed.js';

export function sqliteTokens(file: DatabaseFile): Tokens {
  const select = (condition: string, values: SqlValue[]): Promise<Token[]> =>
    file.read([], (database) =>
      unseal(database.all(`SELECT ${sealedList('token')} FROM tokens WHERE ${condition}`, values)),
    );
  return {
    put: (token) =>
      file.write((database) => void database.run('REPLACE INTO tokens VALUES (?, ?)', [token.hash, seal(token)])),
    withHash: async (hash) => (await select('hash = ?', [hash]))[0],
    all: () => select('1', []),
  };
}
