import { readFileSync, writeFileSync } from 'node:fs';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { idsOf, newWorld } from '../../core/test/world.js';

/** Searches with the index and without, which must agree. */
async function search({ confer, scanning }, input) {
  const [indexed, scanned] = [await confer.searchSessions(input), await scanning.searchSessions(input)];
  expect([indexed.hits, indexed.closest]).toEqual([scanned.hits, scanned.closest]);
  return indexed;
}

function worldOf(texts) {
  const world = newWorld();
  for (const [id, text] of Object.entries(texts)) world.session(id).talk(text);
  return world;
}

const TEXTS = {
  forms: 'We were running the caches happily',
  accents: 'Un CAFÉ à la Straße, naïve',
  identifiers: 'call parseHTTPHeaders and max_retry_count',
  chinese: '请修复购物车总额的API接口',
  japanese: 'カート合計の丸め誤差',
  path: 'see src/cart/total.ts and pass --force-with-lease',
  syntax: 'a-b NOT (x OR y)* in C++ foo() [note]',
  phrase: 'a token\nbucket in redis',
  scattered: 'the bucket holds a token by force',
  long: `blob ${'Qm9i'.repeat(30)}needle${'Qm9i'.repeat(30)}`,
};

test.each([
  ['run cache', ['forms']],
  ['cafe STRASSE naive', ['accents']],
  ['cafe\u0301', ['accents']],
  ['header http', ['identifiers']],
  ['retries', ['identifiers']],
  ['max_retry_count', ['identifiers']],
  ['购物', ['chinese']],
  ['车', ['chinese']],
  ['购物车总额 api', ['chinese']],
  ['物总', []],
  ['誤差 カート', ['japanese']],
  ['src/cart/total.ts', ['path']],
  ['cart/tot', ['path']],
  ['--force', ['path']],
  ['a-b', ['syntax']],
  ['NOT OR', ['syntax']],
  ['*', ['syntax']],
  ['c++', ['syntax']],
  ['foo() [note]', ['syntax']],
  ['"redis', ['phrase']],
  ['redis?', ['phrase']],
  ['"token bucket"', ['phrase']],
  ['token-bucket', ['phrase']],
  ['bucket token', ['phrase', 'scattered']],
  ['needle', ['long']],
  ['" \' \\ ^ NEAR(', []],
])('finds %j', async (query, ids) => {
  expect(idsOf(await search(worldOf(TEXTS), { query })).sort()).toEqual(ids);
});

test('all words must be in one message, and `not` and `role` narrow by message', async () => {
  const world = newWorld();
  world.session('s').talk('token here', 'bucket there', 'token with redis', 'token tokens');
  const indexes = async (input) =>
    (await search(world, input)).hits.flatMap(({ matches }) => matches.map(({ messageIndex }) => messageIndex));
  expect(await indexes({ query: 'token bucket' })).toEqual([]);
  expect(await indexes({ query: 'token', not: ['Redis'] })).toEqual([0, 3]);
  expect(await indexes({ query: 'token', not: ['with redis', 'her'] })).toEqual([0, 3]);
  expect(await indexes({ query: 'token', role: 'assistant' })).toEqual([3]);
});

test('ranks names and whole words over parts of words, and echoes of searches last', async () => {
  const world = worldOf({ part: 'vspawn vspawn', whole: 'it spawned' });
  world.session('echo').talk('look').tool('Bash', { command: 'vsearch spawn' }, '').add('assistant', 'spawn spawn');
  world.session('named').talk('nothing').named('Spawn limits');
  const { hits } = await search(world, { query: 'spawn' });
  expect(idsOf({ hits })).toEqual(['named', 'whole', 'part', 'echo']);
  expect(hits[1].matches).toMatchObject([
    { messageIndex: 0, ordinal: 1, snippet: 'it spawned', matched: ['spawned'], role: 'user', recordOffset: 0 },
  ]);
});

test('a snippet shows the match as it was written, however far in', async () => {
  const world = worldOf({ s: `${'Æther ﬁne é '.repeat(50)}die STRAßE endet ${'x '.repeat(300)}` });
  const [{ snippet, matched }] = (await search(world, { query: 'strasse' })).hits[0].matches;
  expect([matched, snippet.length <= 200]).toEqual([['STRAßE'], true]);
  expect(snippet).toMatch(/^….*die STRAßE endet.*…$/);
});

test("says what it left out: archived sessions, filtered ones and the caller's own", async () => {
  const world = worldOf({ own: 'tea', old: 'tea', other: 'tea' });
  world.session('far', { cwd: '/elsewhere' }).talk('tea');
  await world.confer.archiveSession({ session: 'old', archived: true });
  const inClaude = world.open({ env: { CLAUDE_CODE_SESSION_ID: 'own' } });
  const result = await inClaude.searchSessions({ query: 'tea', project: '/work' });
  expect([idsOf(result), result.notSearched]).toEqual([
    ['other'],
    { outOfScope: 1, filteredOut: 1, unreadable: 0, caller: 'own', toolText: true },
  ]);
  expect(idsOf(await inClaude.searchSessions({ query: 'tea', session: 'own' }))).toEqual(['own']);
  expect(idsOf(await inClaude.searchSessions({ query: 'tea', scope: 'archived' }))).toEqual(['old']);
  const nested = world.open({ env: { CLAUDE_CODE_SESSION_ID: 'own', OPENCODE: '1' } });
  expect((await nested.searchSessions({ query: 'tea' })).notSearched.caller).toBeNull();
});

test.each([
  ['another case', 'ZebraFish', (line) => line],
  ['accents', 'zébrafish', (line) => line],
  ['a combining accent', 'ze\u0301brafish', (line) => line],
  ['escaped accents', 'zébrafish', (line) => line.replace('é', '\\u00E9')],
  ['escaped ASCII', 'zebrafish', (line) => line.replace('zebra', 'z\\u0065bra')],
  ['full-width letters', 'ｚｅｂｒａfish', (line) => line],
])('finds a word deep in tool output, written with %s, wherever a chunk ends', async (_, word, encode) => {
  const world = newWorld();
  for (let shift = 0; shift < 14; shift++) {
    const { path } = world
      .session(`s${shift}`)
      .talk('go')
      .tool('Bash', {}, `PAD ${word} ${'y '.repeat(9000)}`);
    const text = encode(readFileSync(path, 'utf8'));
    writeFileSync(path, text.replace('PAD', '.'.repeat(65_535 - shift - text.indexOf('PAD'))));
  }
  world.session('without').talk('go').tool('Bash', {}, 'zebra → fish');
  expect((await search(world, { query: 'zebrafish' })).totalSessions).toBe(0);
  const { hits } = await search(world, { query: 'zebrafish', tools: true, limit: 20 });
  expect(hits.map(({ matches }) => matches)).toMatchObject(
    Array(14).fill([{ messageIndex: 1, matched: [word], inTool: true }]),
  );
});

test('finds the sessions that touched a file, by any form of its path', async () => {
  const world = newWorld();
  world.session('edits').talk('fix rounding').tool('Edit', { file_path: '/work/shop/src/cart.ts' }, 'ok');
  world.session('relative').talk('look').tool('Read', { file_path: './src/cart.ts' }, 'ok');
  world
    .session('namesake')
    .talk('fix rounding in src/cart.ts')
    .tool('Read', { file_path: '/work/shop/test/cart.ts' }, 'ok');
  const found = async (input) => idsOf(await search(world, input)).sort();
  expect(await found({ file: '/work/shop/src/cart.ts' })).toEqual(['edits', 'relative']);
  expect(await found({ file: 'src/cart.ts' })).toEqual(['edits', 'relative']);
  expect(await found({ file: 'art.ts' })).toEqual([]);
  expect(await found({ file: 'cart.ts', query: 'rounding' })).toEqual(['edits', 'namesake']);
});

test('takes a pattern, and stops one that runs away', async () => {
  const world = worldOf({ ticket: 'See SHOP-412.', trap: `${'a'.repeat(60)}!` });
  expect((await search(world, { query: 'shop\\-\\d+', regex: true })).hits).toMatchObject([
    { matches: [{ matched: ['SHOP-412'] }] },
  ]);
  await expect(world.confer.searchSessions({ query: '(', regex: true })).rejects.toMatchObject({
    code: 'validation_error',
  });
  await expect(world.confer.searchSessions({ query: '^(a+)+$', regex: true })).rejects.toMatchObject({
    code: 'timeout',
  });
});

test('any query is taken literally, and the index agrees with a scan', async () => {
  const piece = fc.constantFrom(
    ...'run runs Running aB a b É e ß 購 物 車 - _ . " * ( ) \\ 😀 \0 NOT'.split(' '),
    ' ',
    ' ',
  );
  const text = (maxLength) => fc.array(piece, { minLength: 1, maxLength }).map((pieces) => pieces.join(''));
  const world = worldOf(
    Object.fromEntries(fc.sample(text(14), { seed: 1, numRuns: 25 }).map((value, at) => [`s${at}`, value])),
  );
  let hits = 0;
  const property = fc.asyncProperty(
    text(3).filter((query) => query.trim()),
    fc.array(text(1), { maxLength: 1 }),
    async (query, not) => {
      const result = await search(world, { query, not, limit: 50 });
      // With tools, the sessions' own files are read and tested message by message.
      const read = await world.confer.searchSessions({ query, not, limit: 50, tools: true });
      expect(idsOf(read).sort()).toEqual(idsOf(result).sort());
      hits += result.hits.length;
    },
  );
  await fc.assert(property, { seed: 2026, numRuns: 80 });
  expect(hits).toBeGreaterThan(100);
});
