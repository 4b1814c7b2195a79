import { once } from 'node:events';
import { readFileSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { describe, expect, onTestFinished, test } from 'vitest';
import { newCli } from '../../../apps/cli/test/cli.js';
import { connectMcp } from '../../../apps/cli/test/mcp-client.js';
import { startServer } from '../../../apps/cli/test/server.js';
import { eventually } from '../../../apps/cli/test/team.js';
import { SECRET } from '../../../test/claude-history.js';
import { startPostgres } from '../../../test/postgres.js';
import { filesBelow, writeFiles } from '../../../test/scratch.js';

const postgres = startPostgres();
const ID = '11111111-aaaa-4111-8111-111111111111';
const push = (machine, ...flags) => machine.json('confer', 'push', ...flags);
const SHOP = ['--project', '/work/shop'];
const textsOf = ({ messages }) => messages.map(({ text }) => text);
const clone = (machine, name, url) =>
  join(writeFiles(machine.home, { [`${name}/.git/config`]: `[remote "origin"]\r\n\turl = ${url}\r\n` }), name);

describe.each(['SQLite', 'PostgreSQL'])('a server on %s', (store) => {
  async function newTeam(context) {
    const env = store === 'SQLite' ? {} : { CONFER_DATABASE_URL: await postgres.newDatabase(context) };
    const server = await startServer(newCli(), { env });
    return {
      server,
      desk: await server.newMachine('desk', 'ann', '--write'),
      laptop: await server.newMachine('laptop', 'bo', '--write'),
    };
  }

  test("a teammate's session says how it ended, and can be carried on where the caller is", async (context) => {
    const { desk, laptop } = await newTeam(context);
    const failure = { isApiErrorMessage: true, gitBranch: 'limits' };
    desk.session(ID, { cwd: desk.home }).talk('Add rate limits').add('assistant', `429 for ${SECRET}`, failure);
    await push(desk, '--project', desk.home);
    const { session, cwd, text } = await laptop.json('confer', 'continue', ID, '--print');
    expect(session).toMatchObject({ owner: 'ann', branch: 'limits', stopped: { reason: 'limit' } });
    expect(cwd).toBe(laptop.home);
    expect(text).toMatch(/Add rate limits.*hit a usage limit: 429 for \[redacted\]/s);

    laptop.session('next-session').talk(text, 'Going on.');
    expect((await laptop.json('vself', ID)).continuedIn).toMatchObject([{ id: 'next-session' }]);
    expect((await laptop.run('vself', 'next-session')).stdout).toContain(`continues: ${ID} (not on this machine)`);
  });

  test('gets the usage of a session as it grows, keeps it, and counts it once for its own machine', async (context) => {
    const { server, desk, laptop } = await newTeam(context);
    const session = desk.session(ID).talk('Go.').reply('One.');
    const start = readFileSync(session.path);
    desk.session('helper', { parent: ID }).talk('Look.').reply('Seen.', { input: 300 });
    laptop.session('own', { cwd: '/work/other' }).talk('Go.').reply('Mine.', { input: 4 });
    await push(desk, ...SHOP);
    session.talk('On.').reply('Two.', { input: 20 });
    await push(desk);
    writeFileSync(session.path, start);
    await push(desk);

    expect((await server.call('usage')).total.input).toBe(1320);
    expect((await laptop.json('confer', 'usage', ID)).total.input).toBe(1320);
    const { rows } = await laptop.json('confer', 'usage', '--by', 'session');
    expect(rows).toMatchObject([
      { key: ID, input: 1320 },
      { key: 'own', input: 4 },
    ]);
    expect((await desk.json('confer', 'usage')).total.input).toBe(1300);
    await server.call('deleteSession', { session: ID });
    expect((await server.call('usage')).total.calls).toBe(0);
  });

  test('gets nothing unchosen, and then only what changed', async (context) => {
    const { server, desk, laptop } = await newTeam(context);
    const session = desk.session(ID).talk(`use ${SECRET} \0\ud800`, 'first');
    desk.session('private-one', { cwd: '/work/private' }).talk('not for them');
    expect((await push(desk)).error.message).toContain('no project is shared');
    expect((await push(desk, ...SHOP, '--dry-run')).pushed).toMatchObject([{ sessionId: ID, messages: 2 }]);
    expect([(await push(desk)).error.code, (await server.call('listSessions')).total]).toEqual(['validation_error', 0]);

    const sent = async (...flags) => (await push(desk, ...flags)).pushed.map(({ messages }) => messages);
    expect([await sent(...SHOP), await sent()]).toEqual([[2], []]);
    const fork = session.add('assistant', 'grown').leaf;
    session.talk('second', 'answer');
    expect(await sent()).toEqual([3]);
    await desk.run('confer', 'session', 'rename', ID, 'Zebra plan');
    expect(await sent()).toEqual([0]);
    expect((await laptop.json('vrefer', 'zebra plan')).messages).toEqual((await desk.json('vrefer', ID)).messages);
    session.leaf = fork;
    session.talk('rewound');
    await sent();
    expect(textsOf(await laptop.json('vrefer', ID))).toEqual(['use [redacted] \0\ufffd', 'first\n\ngrown', 'rewound']);
    expect((await laptop.json('vrefer', '--list')).total).toBe(1);

    expect(await push(desk, '--unshare', '/work/shop')).toMatchObject({ withdrawn: 1, pushed: [] });
    expect([(await server.call('listSessions')).total, (await push(desk)).error.code]).toEqual([0, 'validation_error']);
  });

  test('keeps what the files of a machine that keeps nothing have lost', async (context) => {
    const { desk, laptop } = await newTeam(context);
    await desk.run('confer', 'config', 'set', 'keep', 'false');
    const session = desk.session(ID).talk('one', 'two', 'three').tool('Edit', { file_path: '/work/shop/a.ts' }, 'ok');
    await push(desk, ...SHOP);
    writeFileSync(session.path, `${readFileSync(session.path, 'utf8').split('\n')[0]}\n`);
    expect((await push(desk)).warnings).toEqual([expect.stringContaining('have lost 3 messages')]);
    expect(await push(desk)).toMatchObject({ unchanged: 1 });

    session.delete();
    session.talk('five', 'six');
    expect(await push(desk)).toMatchObject({ pushed: [{ messages: 2 }], warnings: [] });
    expect(textsOf(await laptop.json('vrefer', ID))).toEqual(['one', 'two', 'three', '', 'five', 'six']);
    expect((await laptop.json('vsearch', '--file', 'a.ts')).hits).toHaveLength(1);
  });

  test('gives the closest pushed sessions, merged with those of the machine', async (context) => {
    const { desk, laptop } = await newTeam(context);
    desk.session(ID).talk('prices are stale', 'I dropped the cache').named('Pricing');
    desk.session('22222222-b').talk('购物车总额不对', '我删除了价格缓存');
    laptop.session('33333333-c').talk('is the cache warm?');
    await push(desk, ...SHOP);
    expect((await laptop.json('vsearch', 'why did we drop the cahce from pricing?')).closest).toMatchObject([
      { sessionId: ID, remote: true, nameMatched: true, missed: [], respelt: [{ typed: 'cahce', as: 'cache' }] },
      { sessionId: '33333333-c', missed: ['drop', 'pricing'] },
    ]);
    expect((await laptop.json('vsearch', '为什么删除缓存')).closest).toMatchObject([{ sessionId: '22222222-b' }]);
  });

  test("filters pushed sessions by a project's name, and by a day", async (context) => {
    const { desk, laptop } = await newTeam(context);
    const session = desk.session(ID, { time: '2026-03-01T10:00:00Z' }).talk('tea');
    for (const day of ['03', '05'])
      session.add('assistant', 'ok').add('user', 'tea', { timestamp: `2026-03-${day}T10:00:00Z` });
    await push(desk, ...SHOP);
    const found = async (...flags) => [
      (await laptop.json('vrefer', '--list', ...flags)).total,
      (await laptop.json('vsearch', 'tea', ...flags)).totalSessions,
    ];
    expect(await found('--project', 'shop', '--on', '2026-03-03')).toEqual([1, 1]);
    expect(await found('--on', '2026-03-04')).toEqual([0, 0]);
    expect(await found('--project', 'hop')).toEqual([0, 0]);
  });

  test('answers searches, reads and vself as the machine itself does, and shows a session once', async (context) => {
    const { desk, laptop } = await newTeam(context);
    desk
      .session(ID)
      .talk('The tokenBucket refills', 'Caching 購物車 is dropped')
      .tool('Edit', { file_path: '/work/shop/src/cart.ts' }, 'ok')
      .named('Rate limits');
    desk.session('helper12', { parent: ID }).talk('look at the bucket', 'seen');
    await push(desk, ...SHOP);
    const essence = ({ hits }) =>
      hits.map(({ sessionId, matches, around, nameMatched, score }) => ({
        sessionId,
        around,
        nameMatched,
        score,
        matches: matches.map(({ recordOffset, ...match }) => match),
      }));
    for (const words of [
      ['bucket'],
      ['cached'],
      ['購物'],
      ['"is dropped"'],
      ['limits'],
      ['bucket', '--not', 'refills'],
      ['--regex', 're.ills'],
      ['--file', 'src/cart.ts'],
      ['bucket', '--session', 'rate limits'],
    ]) {
      const [own, far] = await Promise.all([desk, laptop].map((machine) => machine.json('vsearch', ...words)));
      expect(own.hits, words.join()).not.toEqual([]);
      expect([essence(far), far.totalSessions, far.searchedSessions]).toEqual([
        essence(own),
        own.totalSessions,
        own.searchedSessions,
      ]);
    }
    expect(await desk.json('vrefer', '--list')).toMatchObject({
      sessions: [{ machine: 'desk', owner: 'ann' }],
      total: 1,
      hiddenSubagents: 1,
    });
    expect((await laptop.run('vrefer', '11111111', '--last', '1', '--tools')).stdout).toContain(
      'claude · ann on desk · 2 messages · showing #1-#1',
    );
    expect(await laptop.json('vself', ID)).toMatchObject({
      session: { machine: 'desk', owner: 'ann' },
      children: [{ relation: 'subagent' }],
    });
    expect([
      (await laptop.json('vrefer', '--list', '--since', '1d')).filteredOut,
      (await laptop.json('vrefer', '--list', '--agent', 'codex')).total,
    ]).toEqual([2, 0]);
    const { call } = await connectMcp(laptop, { env: laptop.variables });
    expect((await call('sessions_search', { query: 'refills' })).hits).toMatchObject([{ machine: 'desk' }]);
  });

  test("keeps users' sessions apart, and lets only the owner or the operator delete one", async (context) => {
    const { server, desk, laptop } = await newTeam(context);
    desk.session(ID).talk('ann said okapi');
    laptop.session(ID).talk('bo said so');
    await Promise.all([push(desk, ...SHOP), push(laptop, ...SHOP)]);
    const reader = await server.newMachine('ci', 'cy');
    for (const machine of [reader, laptop]) {
      const { error } = await machine.json('vrefer', '11111111');
      expect(error.candidates.map(({ ref }) => ref).sort()).toEqual(['11111111@desk', '11111111@laptop']);
      expect(textsOf(await machine.json('vrefer', '11111111@desk'))).toEqual(['ann said okapi']);
      expect(textsOf(await machine.json('vrefer', `${ID}@laptop`))).toEqual(['bo said so']);
    }
    expect((await laptop.json('confer', 'session', 'forget', `${ID}@desk`, '--yes')).error.code).toBe('forbidden');
    reader.session('readers-own').talk('x');
    expect((await push(reader, ...SHOP)).error.code).toBe('forbidden');

    await desk.run('confer', 'session', 'forget', `${ID}@desk`, '--yes');
    expect((await reader.json('vsearch', 'okapi')).hits).toEqual([]);
    expect(filesBelow(server.cli.home).filter((file) => readFileSync(file).includes('okapi'))).toEqual([]);
    expect((await server.call('deleteSession', { session: ID })).removed).toMatchObject([{ owner: 'bo' }]);
    expect(await push(laptop)).toMatchObject({
      pushed: [],
      warnings: [expect.stringContaining('deleted on the server')],
    });
  });

  test('finds a rare word beside a very common one in old sessions, and says when it searched only new ones', async (context) => {
    const { server } = await newTeam(context);
    const sessionOf = (number) => ({
      ...{
        kind: 'claude',
        id: `session-${number}`,
        name: '',
        isTitled: false,
        archived: false,
        updatedAt: new Date(number * 1000).toISOString(),
      },
      ...{ base: null, from: 0, revision: 'r', digest: 'd', priorDigest: '' },
      messages: Array(15).fill({
        role: 'user',
        text: number === 0 ? 'common okapi' : 'common',
        timestamp: null,
        tools: [],
        paths: [],
      }),
    });
    for (let from = 0; from < 2100; from += 300) {
      const changes = Array.from({ length: 300 }, (_, at) => sessionOf(from + at));
      await server.call('receivePush', { origin: '0'.repeat(16), machine: 'm', changes });
    }
    expect(await server.call('searchSessions', { query: 'common okapi' })).toMatchObject({
      hits: [{ sessionId: 'session-0', matchCount: 15 }],
      warnings: [],
    });
    expect(await server.call('searchSessions', { query: 'common', limit: 1 })).toMatchObject({
      hits: [{ sessionId: 'session-2099', matchCount: 15 }],
      warnings: [expect.stringContaining('only the newest 2000')],
    });
  });

  test('matches --here, and limits a token, by git remote', async (context) => {
    const { server, desk, laptop } = await newTeam(context);
    const [shop, blog] = [
      clone(desk, 'shop', 'git@git.test:Acme/shop.git'),
      clone(desk, 'blog', 'git@git.test:acme/blog'),
    ];
    desk.session('shop-session', { cwd: join(shop, 'api') }).talk('a word');
    desk.session('blog-session', { cwd: blog }).talk('a word');
    await push(desk, '--project', shop, '--project', blog);
    const cwd = clone(laptop, 'other-name', 'https://me:hunter2@git.test/acme/shop/');
    expect(
      JSON.parse((await laptop.start(['vsearch', 'word', '--here', '--json'], { cwd })).stdout).hits,
    ).toMatchObject([{ sessionId: 'shop-session' }]);

    const limited = await server.newMachine('ci', 'cy', '--write', '--project', 'git.test/acme/shop');
    expect(await limited.json('vsearch', 'word')).toMatchObject({
      hits: [{ sessionId: 'shop-session' }],
      searchedSessions: 1,
      notSearched: { filteredOut: 0 },
    });
    for (const command of ['vrefer', 'vself'])
      expect((await limited.json(command, 'blog-session')).error.code).toBe('not_found');
    limited.session('outside-one').talk('x');
    expect((await push(limited, ...SHOP)).error.message).toContain("outside this token's projects");
  });
});

test('a watch pushes what is new, and takes back what was forgotten while the server was not named', async () => {
  const server = await startServer();
  const desk = await server.newMachine('desk', 'ann', '--write');
  const session = desk.session(ID).talk('one');
  const watching = desk.start(['confer', 'push', '--watch', ...SHOP]);
  onTestFinished(() => watching.kill('SIGKILL'));
  await eventually(async () => expect((await server.call('listSessions')).total).toBe(1));
  session.add('assistant', 'two');
  await eventually(async () => expect((await server.call('readSession', { session: ID })).total).toBe(2));
  const forgot = await desk.start(['confer', 'session', 'forget', ID, '--yes'], { env: { CONFER_URL: '' } });
  expect(forgot.stderr).toContain(`a pushed copy may still be on ${server.url}`);
  await eventually(async () => expect((await server.call('listSessions')).total).toBe(0));
  watching.kill('SIGINT');
  expect((await watching).exitCode).toBe(0);
});

test('a server that is away gives local results and a warning, and one that is too old a version mismatch', async () => {
  const old = createServer((_, response) =>
    response.writeHead(404).end('{"error": {"code": "not_found", "message": "no"}}'),
  );
  await once(old.listen(0, '127.0.0.1'), 'listening');
  const [cli, env] = [newCli(), { CONFER_URL: `http://127.0.0.1:${old.address().port}`, CONFER_TOKEN: 'any' }];
  cli.session(ID).talk('a bucket');
  const commands = [
    ['vsearch', 'bucket'],
    ['vrefer', '--list'],
    ['vrefer', ID],
  ];
  for (const command of [...commands, ['vself', 'elsewhere'], ['confer', 'push', ...SHOP]]) {
    const { exitCode, stdout } = await cli.start([...command, '--json'], { env });
    expect([exitCode, JSON.parse(stdout).error.code]).toEqual([1, 'version_mismatch']);
  }
  await once(old.close(), 'close');
  for (const command of [...commands, ['vself', ID]])
    expect(await cli.start(command, { env })).toMatchObject({
      exitCode: 0,
      stdout: expect.stringContaining('a bucket'),
      stderr: expect.stringContaining('cannot reach'),
    });
});

test('a server that never answers is given up, also when memory is collected meanwhile', async () => {
  const silent = createServer(() => undefined);
  await once(silent.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void silent.close());
  const cli = newCli();
  cli.session(ID).talk('a bucket');
  const collector = join(cli.scratch, 'collect.cjs');
  writeFileSync(
    collector,
    "require('v8').setFlagsFromString('--expose-gc'); setInterval(require('vm').runInNewContext('gc'), 500).unref();",
  );
  const env = {
    CONFER_URL: `http://127.0.0.1:${silent.address().port}`,
    CONFER_TOKEN: 'any',
    NODE_OPTIONS: `--require ${JSON.stringify(collector)}`,
  };
  expect(await cli.start(['vrefer', '--list'], { env, timeout: 40_000 })).toMatchObject({
    exitCode: 0,
    stdout: expect.stringContaining('a bucket'),
    stderr: expect.stringContaining('did not answer in 10 s'),
  });
});
