// What a release stored opens, whole, in every later one. Nothing below stored/format-* is ever edited.
import { cpSync, existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, onTestFinished, test } from 'vitest';
import { newTeam, PLAIN } from '../apps/cli/test/team.js';
import { createConfer } from '../packages/core/src/index.js';
import { openDatabase } from '../packages/sqlite/src/index.js';
import { sql, startPostgres } from './postgres.js';
import { filesBelow, scratchFolder } from './scratch.js';
import { formats, readingOf } from './stored/formats.js';

const DATABASES = ['data/kept.db', 'data/marks.db', 'data/pushed.db', 'journal/journal.db'];
const LOGIN = 'data/login.json';
const postgres = startPostgres();
const textOf = (...path) => readFileSync(join(...path), 'utf8');

function open(options) {
  const confer = createConfer({ home: scratchFolder(), ...options });
  onTestFinished(() => confer.close());
  return confer;
}

/** Without the order of hits and the reads that they suggest, and without what is read from a repository. */
function storedPartOf(output) {
  const { hits, worktrees } = output;
  return {
    ...output,
    ...(hits && { hits: hits.map(({ around, ...hit }) => hit).sort((a, b) => a.sessionId.localeCompare(b.sessionId)) }),
    ...(worktrees && { worktrees: worktrees.map(({ commit, state, ...stored }) => stored) }),
  };
}

async function expectAsRecorded(confer, { readings, token }) {
  for (const reading of readings) {
    expect(storedPartOf(await readingOf(confer, reading)), reading.operation).toMatchObject(
      storedPartOf(reading.output),
    );
  }
  expect(await confer.authenticate(token)).toMatchObject({ user: 'dev', access: 'write' });
}

/** Writes to every database, which is what migrates it. */
async function writeEverywhere(confer, team) {
  team.session('new-session', { cwd: '/work/new' }).talk('A new zebra');
  await confer.sync();
  await confer.renameSession({ session: 'new-session', name: 'New' });
  await confer.tell({ session: 'new-session', text: 'hello' });
  await confer.createToken({ user: 'new' });
}

describe.each(formats)('$name', ({ folder }) => {
  const recorded = JSON.parse(textOf(folder, 'recorded.json'));
  const now = () => new Date(recorded.now);

  /** A copy of the home, as if its user's folders had moved with it. */
  function restored({ isLoggedIn = false } = {}) {
    const team = newTeam({ ...PLAIN, 'was resumed': "vtell --report --text 'the account'" });
    cpSync(join(folder, 'home'), team.conferHome, { recursive: true });
    for (const path of filesBelow(team.conferHome).filter((file) => file.endsWith('.json')))
      writeFileSync(path, textOf(path).replaceAll(recorded.madeIn, team.home));
    // Its server is long gone.
    if (!isLoggedIn) rmSync(join(team.conferHome, LOGIN), { force: true });
    return team;
  }

  test('reads as it did, with its index and with a new one', async () => {
    const confer = open({ home: restored().home, now });
    await expectAsRecorded(confer, recorded.home);
    await confer.sync({ rebuild: true });
    await expectAsRecorded(confer, recorded.home);
  });

  test('takes new writes, and keeps its conversations, marks and messages', async () => {
    const team = restored();
    const confer = open({ home: team.home });
    await writeEverywhere(confer, team);
    team.session('forgotten-session').talk('A private matter');
    expect((await confer.searchSessions({ query: 'private' })).hits).toEqual([]);
    expect(await confer.readSession({ session: 'rate limits' })).toMatchObject({
      kept: true,
      messages: [{ text: 'Why a token bucket?' }, { text: 'For bursts. 購物 😀', tools: ['Edit'] }],
    });
    expect((await confer.inbox({ as: 'kept-session' })).messages).toMatchObject([{ text: 'a note for later' }]);
  });

  test('carries its blocked workflow to the end', async () => {
    const team = restored();
    const { run } = (await team.json('vflow list')).workflows.find((workflow) => workflow.run.state === 'blocked');
    expect((await team.json(`vflow resume ${run.id} --wait`)).run).toMatchObject({ id: run.id, state: 'completed' });
  });

  test('still knows what it shared, and what its set-up created', async () => {
    const team = restored();
    const { warnings } = await team.json('confer session forget kept-session --yes');
    expect(warnings).toEqual([expect.stringContaining('a pushed copy may still be on http://127.0.0.1')]);
    mkdirSync(join(team.home, '.codex/skills'), { recursive: true });
    expect((await team.json('confer setup --yes --agent codex')).changes).toHaveLength(3);
    await team.shell('confer setup --yes --remove');
    expect(existsSync(join(team.home, '.codex'))).toBe(false);
  });

  test('still knows its login, if it had one', async () => {
    const { url } = await open({ home: restored({ isLoggedIn: true }).home }).logout();
    const saved = join(folder, 'home', LOGIN);
    expect(url).toBe(existsSync(saved) ? JSON.parse(textOf(saved)).url : null);
  });

  test('reads as it did from PostgreSQL', async (context) => {
    const url = await postgres.newDatabase(context);
    await sql(url, textOf(folder, 'postgres.sql'));
    await expectAsRecorded(open({ env: { CONFER_DATABASE_URL: url }, now }), recorded.postgres);
  });
});

// These fail when a migration was edited, or was added without `npm run snapshots:stored`.
describe('the newest stored format has the tables that Confer makes today', () => {
  const { folder } = formats.at(-1);

  test('in SQLite', async () => {
    const team = newTeam({});
    await writeEverywhere(open({ home: team.home }), team);
    const copy = scratchFolder();
    cpSync(join(folder, 'home'), copy, { recursive: true });
    const layoutOf = (path) => {
      const database = openDatabase(path);
      onTestFinished(() => database.close());
      return ['PRAGMA user_version', 'SELECT sql FROM sqlite_master ORDER BY name'].map((query) => database.all(query));
    };
    for (const file of DATABASES)
      expect(layoutOf(join(team.conferHome, file)), file).toEqual(layoutOf(join(copy, file)));
  });

  test('in PostgreSQL', async (context) => {
    const [fresh, stored] = [await postgres.newDatabase(context), await postgres.newDatabase(context)];
    await open({ env: { CONFER_DATABASE_URL: fresh } }).listTokens();
    await sql(stored, textOf(folder, 'postgres.sql'));
    const layout = `SELECT table_name, column_name, data_type, (SELECT version FROM confer.format)
      FROM information_schema.columns WHERE table_schema = 'confer' ORDER BY 1, 2`;
    expect(await sql(fresh, layout)).toEqual(await sql(stored, layout));
  });
});
