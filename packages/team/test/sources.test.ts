// One history, reached through each kind of source, must give the same answers.
import { describe, expect, onTestFinished, test } from 'vitest';
import { serve } from '../../../apps/server/src/index.js';
import { scratchFolder, UNWRITABLE } from '../../../test/scratch.js';
import { idsOf, newWorld } from '../../core/test/world.js';

const CART = '7f3c2a10-0000-4000-8000-00000000000a';
const TWIN = '7f3c2a10-0000-4000-8000-00000000001b';
const BLOG = '2b9e6d44-0000-4000-8000-00000000000c';
const HELPER = 'a1b2c3d4e5';

/** `shop` and `blog` are the worlds that hold each project's sessions. */
function writeHistory(shop, blog) {
  shop
    .session(CART, { time: '2026-03-01T10:00:00Z' })
    .talk('the cart total is wrong', 'rounding again')
    .tool('Edit', { file_path: '/work/shop/src/cart.ts' }, 'done')
    .tool('Read', { file_path: '/work/shop/README.md' }, 'A shop')
    .add('assistant', [{ type: 'tool_use', id: 'refused', name: 'Edit', input: { file_path: '/work/shop/locked.ts' } }])
    .add('user', [{ type: 'tool_result', tool_use_id: 'refused', content: 'denied', is_error: true }])
    .talk('thanks', 'welcome')
    .named('Cart rounding');
  shop.session(HELPER, { parent: CART, time: '2026-03-01T11:00:00Z' }).talk('look for rounding', 'found one');
  shop.session(TWIN, { time: '2026-03-03T10:00:00Z' }).talk('cart icons').named('Cart icons');
  blog.session(BLOG, { cwd: '/work/blog', time: '2026-03-05T10:00:00Z' }).talk('write about rounding', 'drafted');
}

async function newServer() {
  const world = newWorld();
  const server = await serve({
    port: 0,
    version: '0',
    pageFolder: scratchFolder(),
    log: () => undefined,
    connect: () => world.open({ now: () => new Date() }),
  });
  onTestFinished(() => server.close());
  async function connect(machine, { open }) {
    const { token } = await world.confer.createToken({ user: machine, access: 'write' });
    return open({
      cwd: '/work/shop/test',
      env: { CONFER_URL: server.url, CONFER_TOKEN: token, CONFER_MACHINE: machine },
    });
  }
  const push = async (machine, from, projects) => (await connect(machine, from)).push({ projects });
  return { world, connect, push };
}

/** Every call as one caller of a server's own Confer. */
function calledBy(caller, { open }) {
  const confer = open({ cwd: '/work/shop/test' });
  return new Proxy(confer, {
    get: (_, name) => (name === 'then' ? undefined : (input) => confer[name](input, { caller })),
  });
}

const SOURCES = {
  async local() {
    const world = newWorld();
    writeHistory(world, world);
    await world.confer.sync();
    return world.open({ cwd: '/work/shop/test' });
  },
  async 'local, with nowhere to write'() {
    const world = newWorld();
    writeHistory(world, world);
    return world.open({ cwd: '/work/shop/test', env: { CONFER_HOME: UNWRITABLE } });
  },
  async pushed() {
    const [server, desk] = [await newServer(), newWorld()];
    writeHistory(desk, desk);
    await server.push('desk', desk, ['/work']);
    return calledBy({ user: 'bo', access: 'read' }, server.world);
  },
  async remote() {
    const [server, desk] = [await newServer(), newWorld()];
    writeHistory(desk, desk);
    await server.push('desk', desk, ['/work']);
    return server.connect('laptop', newWorld());
  },
  async 'local and remote'() {
    const [server, desk, laptop] = [await newServer(), newWorld(), newWorld()];
    writeHistory(desk, laptop);
    await server.push('desk', desk, ['/work']);
    await server.push('laptop', laptop, ['/work']);
    return server.connect('laptop', laptop);
  },
  async 'local and pushed'() {
    const [server, desk] = [await newServer(), newWorld()];
    writeHistory(desk, server.world);
    await server.push('desk', desk, ['/work']);
    return calledBy('operator', server.world);
  },
};

describe.each(Object.keys(SOURCES))('a source that is %s', (name) => {
  const open = SOURCES[name];

  test('lists newest first, in pages, and counts what it leaves out', async () => {
    const confer = await open();
    const all = await confer.listSessions({});
    expect([idsOf(all), all.total, all.hiddenSubagents]).toEqual([[BLOG, TWIN, CART], 3, 1]);
    const page = await confer.listSessions({ subagents: true, offset: 1, limit: 2 });
    expect([idsOf(page), page.total, page.nextOffset]).toEqual([[TWIN, HELPER], 4, 3]);

    const filtered = async (filter) => {
      const result = await confer.listSessions(filter);
      return [idsOf(result), result.filteredOut];
    };
    expect(await filtered({ project: '/work/blog' })).toEqual([[BLOG], 3]);
    expect(await filtered({ project: '/work/sho' })).toEqual([[], 4]);
    expect(await filtered({ since: '2026-03-02T00:00Z', until: '2026-03-04T00:00Z' })).toEqual([[TWIN], 3]);
    expect(await filtered({ agent: [' Codex'] })).toEqual([[], 4]);
    for (const { ref, sessionId } of all.sessions) {
      expect((await confer.readSession({ session: ref })).sessionId).toBe(sessionId);
    }
  });

  test('resolves in four tiers, never guesses, and says what was probably meant', async () => {
    const confer = await open();
    const read = (session) => confer.readSession({ session }).catch((error) => error);
    for (const session of [CART, `claude:${CART}`, 'cart ROUNDING', 'rt round']) {
      expect((await read(session)).sessionId, session).toBe(CART);
    }
    expect((await read(BLOG.slice(0, 8))).sessionId).toBe(BLOG);
    const candidates = [{ sessionId: TWIN }, { sessionId: CART }];
    for (const session of ['7f3c2a10', 'Cart'])
      expect(await read(session)).toMatchObject({ code: 'ambiguous', candidates });
    expect(await read('Cart ruonding')).toMatchObject({ code: 'not_found', candidates: [{ sessionId: CART }] });
    expect((await read(CART.replace('7f3c', '7f3d'))).candidates[0].sessionId).toBe(CART);
  });

  test('reads a window, and gives a family', async () => {
    const confer = await open();
    const { total, messages } = await confer.readSession({ session: CART, last: 2 });
    expect([total, messages.map(({ index, text }) => `${index} ${text}`)]).toEqual([4, ['2 thanks', '3 welcome']]);
    expect(idsOf(await confer.sessionFamily({ session: HELPER }))).toEqual([HELPER, CART]);
    expect(idsOf(await confer.sessionFamily({ session: BLOG }))).toEqual([BLOG]);
  });

  test('searches words, names, patterns and files, everywhere and in one session', async () => {
    const confer = await open();
    const found = async (input) => idsOf(await confer.searchSessions(input)).sort();
    expect(await found({ query: 'rounding' })).toEqual([BLOG, CART, HELPER]);
    expect(await found({ query: 'rounding', project: '/work/shop', role: 'user' })).toEqual([HELPER]);
    expect(await found({ query: 'rounding', session: 'Cart rounding' })).toEqual([CART]);
    expect(await found({ query: 'draft(ed|ing)', regex: true })).toEqual([BLOG]);
    for (const file of ['src/cart.ts', '../src/cart.ts', '/work/shop/src/cart.ts']) {
      expect(await found({ file }), file).toEqual([CART]);
    }
    expect(await found({ file: 'README.md' })).toEqual([CART]);
    for (const [file, changers] of [
      ['src/cart.ts', [CART]],
      ['README.md', []],
      ['locked.ts', []],
    ]) {
      expect(await found({ file, changed: true }), file).toEqual(changers);
    }
    const { searchedSessions, notSearched } = await confer.searchSessions({ query: 'x', project: '/work/blog' });
    expect([searchedSessions, notSearched.filteredOut]).toEqual([1, 3]);
  });
});
