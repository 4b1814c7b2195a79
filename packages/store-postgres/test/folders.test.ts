import { openSqliteStore } from '@confer/store';
import { openPostgresStore } from '@confer/store-postgres';
import { expect, onTestFinished, test } from 'vitest';
import { startPostgres } from '../../../test/postgres.js';
import { scratchFolder } from '../../../test/scratch.js';

const postgres = startPostgres();
const FOLDERS = { linux: '/work/Café (2)', mac: '/Users/ana/Cafe\u0301 (2)', windows: 'C:\\Work\\Café (2)\\api' };

function pushOf([id, cwd]) {
  const identity = { key: id, id, owner: 'ana', origin: 'o1', machine: 'desk', kind: 'claude' };
  const state = { archived: false, total: 0, revision: '', digest: '', priorDigest: '' };
  return { session: { ...identity, ...state, name: id, foldedName: id, cwd }, messages: [], nameWords: '' };
}

test.for(['PostgreSQL', 'SQLite'])('%s compares pushed folders as their own platforms do', async (name, context) => {
  const store =
    name === 'SQLite' ? openSqliteStore(scratchFolder()) : openPostgresStore(await postgres.newDatabase(context));
  onTestFinished(() => store.close());
  await store.pushed.write(Object.entries(FOLDERS).map(pushOf));
  const found = async (filter) => (await store.pushed.find(filter)).map(({ id }) => id).sort();
  const inFolder = (folder) => found({ places: [{ folders: [folder], repositories: [] }] });

  expect(await inFolder('/work/Café (2)')).toEqual(['linux']);
  expect(await inFolder('/work/café (2)')).toEqual([]);
  expect(await inFolder('/Users/Ana/CAFÉ (2)')).toEqual(['mac']);
  expect(await inFolder('c:/work/CAFÉ (2)')).toEqual(['windows']);
  for (const wildcard of ['c:/work/*', 'c:/work/.*', 'c:/wor?', 'c:/wor[k]'])
    expect(await inFolder(wildcard)).toEqual([]);
  expect(await found({ folderPart: '/CAFÉ (2)/' })).toEqual(['mac', 'windows']);
});
