import { expect, test } from 'vitest';
import { writeFiles } from '../../../test/scratch.js';
import { idsOf, newWorld } from '../../core/test/world.js';

const HISTORY = {
  cache: ['prices are stale after a sale', 'I dropped the cache, since it hid price changes'],
  limits: ['how do we limit requests?', 'a token bucket in redis', 'and the database?', 'untouched'],
  migration: ['run the migrations on the database', 'done with Alembic'],
  chinese: ['购物车总额不对', '我删除了价格缓存，因为数据过期'],
  japanese: ['合計が違います', '価格のキャッシュを削除しました'],
};

function worldOf(history = HISTORY) {
  const world = newWorld();
  const sessions = Object.entries(history).map(([id, texts]) => [id, world.session(id).talk(...texts)]);
  return { ...world, sessions: Object.fromEntries(sessions) };
}

/** Searches with the index and without, which must agree. */
async function search({ confer, scanning }, input) {
  const [indexed, scanned] = [await confer.searchSessions(input), await scanning.searchSessions(input)];
  expect([indexed.hits, indexed.closest]).toEqual([scanned.hits, scanned.closest]);
  return indexed;
}

const closestIds = async (world, input) => (await search(world, input)).closest.map(({ sessionId }) => sessionId);

test.each([
  ['why did we drop the cache?', ['cache']],
  ["what's the priceCache for?", ['cache']],
  ['which tool migrates our database', ['migration', 'limits']],
  ['alembik', ['migration']],
  ['migrtion', ['migration']],
  ['cahce', ['cache']],
  ['我们为什么删除了缓存？', ['chinese']],
  ['なぜキャッシュをやめたのですか', ['japanese']],
  ['why did we do it, and how?', []],
  ['what is the recipe for a cake?', []],
  ['我们为什么喜欢熊猫？', []],
  ['なぜそれをしましたか', []],
])('the closest to %j are %j', async (query, ids) => {
  const { hits, closest, totalSessions } = await search(worldOf(), { query });
  expect([hits, totalSessions, closest.map(({ sessionId }) => sessionId)]).toEqual([[], 0, ids]);
});

test('says which words were missed or respelt, and shows the others', async () => {
  const { closest } = await search(worldOf(), { query: 'who dropped the cahce in production?' });
  expect(closest).toMatchObject([
    {
      missed: ['production'],
      respelt: [{ typed: 'cahce', as: 'cache' }],
      matches: [{ messageIndex: 1, matched: ['dropped', 'cache'] }],
      around: { messageIndex: 1 },
    },
  ]);
});

test('a number is never respelt, nor a word that some session holds', async () => {
  const world = worldOf({ code: ['error TS2338'], right: ['the batch job'], near: ['a botch'] });
  expect(await closestIds(world, { query: 'TS2339' })).toEqual([]);
  expect(await closestIds(world, { query: 'batch size' })).toEqual(['right']);
});

test('fills only a first page that has few hits, and never repeats one', async () => {
  const texts = (name, amount, text) => Array.from({ length: amount }, (_, at) => [`${name}${at}`, [text]]);
  const world = worldOf(Object.fromEntries([...texts('both', 3, 'green tea'), ...texts('one', 12, 'black tea')]));
  const sizes = async (input) => {
    const { hits, closest } = await search(world, { query: 'green tea', ...input });
    expect(closest.filter(({ sessionId }) => sessionId.startsWith('both'))).toEqual([]);
    return [hits.length, closest.length];
  };
  expect(await sizes({})).toEqual([3, 7]);
  expect(await sizes({ limit: 2 })).toEqual([2, 0]);
  expect(await sizes({ offset: 1 })).toEqual([2, 0]);
  expect(await sizes({ exact: true })).toEqual([3, 0]);
  expect(await sizes({ query: 'black tea', limit: 50 })).toEqual([12, 0]);
});

test('phrases, excluded words, roles and filters stay strict', async () => {
  const world = worldOf({
    phrase: ['limits?', 'a token bucket'],
    apart: ['limits?', 'the bucket holds a token'],
    redis: ['limits in redis?', 'a token bucket'],
  });
  world.session('far', { cwd: '/elsewhere' }).talk('limits?', 'a token bucket');
  const found = async (input) => (await closestIds(world, { project: '/work', ...input })).sort();
  expect(await found({ query: 'limits token bucket' })).toEqual(['apart', 'phrase', 'redis']);
  expect(await found({ query: 'limits "token bucket"' })).toEqual(['phrase', 'redis']);
  expect(await found({ query: 'limits "token buckit"' })).toEqual([]);
  expect(await found({ query: 'limits token bucket', not: ['redis'] })).toEqual(['apart', 'phrase']);
  expect(await found({ query: 'token zebra', role: 'user' })).toEqual([]);
  expect(await found({ query: 'token zebra', file: 'cart.ts' })).toEqual([]);
});

test('neighbouring messages count together', async () => {
  const filler = Array(6).fill('nothing of note');
  const world = worldOf({
    together: ['which queue?', 'rabbit', ...filler],
    apart: ['which queue?', ...filler, 'rabbit'],
  });
  expect(await closestIds(world, { query: 'queue rabbit' })).toEqual(['together', 'apart']);
});

test('a rare word outweighs common ones, and a name counts', async () => {
  const common = Object.fromEntries(['a', 'b', 'c', 'd', 'e', 'f'].map((id) => [id, ['the build failed']]));
  const world = worldOf({ ...common, rare: ['we saw a segfault'], titled: ['hello'] });
  world.sessions.titled.named('Quarterly audit');
  expect((await closestIds(world, { query: 'build failed segfault' }))[0]).toBe('rare');
  expect((await search(world, { query: 'when is the audit due?' })).closest).toMatchObject([
    { sessionId: 'titled', nameMatched: true, missed: ['due'], matches: [] },
  ]);
});

test('hits are ordered by relevance', async () => {
  const aside = `${'Many other things came up today. '.repeat(40)}A bucket, and later a token.`;
  const world = worldOf({ aside: [aside], about: ['the token bucket refills one token a second'] });
  expect(idsOf(await search(world, { query: 'token bucket' }))).toEqual(['about', 'aside']);
});

test('a snippet holds the rarest words, also far apart or in tool text', async () => {
  const padding = 'filler '.repeat(100);
  const world = worldOf({ a: ['an error'], b: ['one more error'], far: [`error ${padding} TS2339 ${padding}`] });
  world.session('tool').talk('fix it', 'I see an error').tool('Bash', {}, `error ${padding} TS2339 ${padding}`);
  const { hits } = await search(world, { query: 'error TS2339', tools: true });
  const shown = { snippet: expect.stringMatching(/error.*TS2339/) };
  expect(hits).toMatchObject([
    { sessionId: 'far', matches: [shown] },
    { sessionId: 'tool', matches: [{ ...shown, inTool: true }] },
  ]);
});

test('with tools, a question finds a word that only tool output holds', async () => {
  const world = worldOf();
  world.sessions.limits.tool('Bash', {}, 'read ECONNRESET');
  const { closest } = await search(world, { query: 'where did we see ECONNRESET?', tools: true });
  expect(closest).toMatchObject([{ sessionId: 'limits', matches: [{ matched: ['ECONNRESET'], inTool: true }] }]);
});

test('tool matches are counted in a session that also says the word', async () => {
  const world = worldOf({ both: ['a zebra?', 'let me look'] });
  world.sessions.both.tool('Bash', {}, 'zebra');
  expect((await search(world, { query: 'zebra', tools: true })).hits).toMatchObject([{ matchCount: 2 }]);
});

test('covers excluded sessions, which are in no index', async () => {
  const world = worldOf();
  world.session('private', { cwd: '/private' }).talk('the payroll is late');
  writeFiles(world.conferHome, { 'config.json': JSON.stringify({ exclude: ['/private'] }) });
  const { closest } = await world.open().searchSessions({ query: 'when was the payroll paid?' });
  expect([closest.map(({ sessionId }) => sessionId), world.stores('payroll')]).toEqual([['private'], false]);
  const { hits } = await world.open().searchSessions({ query: 'payroll' });
  expect(hits).toMatchObject([{ name: 'the payroll is late', cwd: '/private', matchCount: 1 }]);
  expect((await world.open().searchSessions({ query: 'payrol1' })).closest).toEqual([]);
  expect((await world.open().searchSessions({ query: 'pyaroll' })).closest).toMatchObject([{ sessionId: 'private' }]);
});

test('a word that is in very many messages still counts, alone and beside a rare one', async () => {
  const world = worldOf({ both: ['a zebra', 'drinks tea'], same: ['tea for the zebra'], rare: ['a zebra'] });
  world.session('chatty').talk(...Array(30_010).fill('tea'));
  const found = async (input) => {
    const { hits, closest } = await world.confer.searchSessions(input);
    return [idsOf({ hits }).sort(), closest.map(({ sessionId, missed }) => [sessionId, ...missed])];
  };
  expect(await found({ query: 'tea' })).toEqual([['both', 'chatty', 'same'], []]);
  expect(await found({ query: 'zebra tea' })).toEqual([['same'], [['both'], ['rare', 'tea']]]);
  expect(await found({ query: 'zebra', not: ['tea'] })).toEqual([['both', 'rare'], []]);
}, 60_000);

test('names a missed identifier as it was typed, and not its parts', async () => {
  const world = worldOf({ queue: ['which queue?', 'one in the database'] });
  const missed = async (query) => (await search(world, { query })).closest[0].missed;
  expect(await missed('RabbitMQ queue')).toEqual(['rabbitmq']);
  expect(await missed('RabbitMQ queue rabbit')).toEqual(['rabbitmq', 'rabbit']);
});
