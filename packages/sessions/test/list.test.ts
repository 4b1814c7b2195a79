import { join } from 'node:path';
import { expect, test } from 'vitest';
import { SECRET } from '../../../test/claude-history.js';
import { entry, entryFile, entryTree } from '../../../test/entry-tree.js';
import { writeFiles } from '../../../test/scratch.js';
import { builtInAdapters } from '../../core/src/index.js';
import { idsOf, newWorld } from '../../core/test/world.js';

test('lists newest first, counts what it hides, and names each session by the best name there is', async () => {
  const { confer, session } = newWorld();
  session('prompted', { time: '2026-03-03T10:00:00Z' }).talk(`  Use\n${SECRET} for ${'😀'.repeat(40)}`);
  session('titled', { time: '2026-03-02T10:00:00Z' }).talk('Hello').raw({ type: 'ai-title', aiTitle: 'Generated' });
  session('chosen').talk('Hello').named('Chosen').raw({ type: 'ai-title', aiTitle: 'Generated' });
  session('helper', { parent: 'chosen' }).talk('Help');

  const { sessions, hiddenSubagents } = await confer.listSessions();
  expect(sessions.map(({ name }) => name)).toEqual([`Use [redacted] for ${'😀'.repeat(20)}…`, 'Generated', 'Chosen']);
  expect(hiddenSubagents).toBe(1);
  expect((await confer.listSessions({ subagents: true, limit: 9 })).sessions.at(-1)).toMatchObject({
    parentSessionId: 'chosen',
    relation: 'subagent',
  });
  expect(await confer.listSessions({ limit: 1 })).toMatchObject({ total: 3, sessions: [{ sessionId: 'prompted' }] });
});

test.each([
  [{ project: '/work/shop/' }, ['web', 'shop']],
  [{ agent: ['Codex'] }, []],
  [{ since: '3d' }, ['shopping']],
  [{ since: '2026-03-05', until: '2026-03-05' }, ['web']],
  [{ until: '2026-03-01T12:00Z' }, ['shop']],
])('filters by %j', async (filter, ids) => {
  const { confer, session } = newWorld();
  session('shop').talk('a');
  session('web', { cwd: '/work/shop/web', time: '2026-03-05T12:00:00' }).talk('b');
  session('shopping', { cwd: '/work/shopping', time: '2026-03-09T10:00:00Z' }).talk('c');
  const result = await confer.listSessions(filter);
  expect([idsOf(result), result.filteredOut]).toEqual([ids, 3 - ids.length]);
});

test.each([
  [{ since: '01/02/2026' }],
  [{ until: '2026-02-30' }],
  [{ agent: ['clod'] }],
  [{ limit: 0 }],
  [{ colour: 'red' }],
])('refuses %j', async (filter) => {
  await expect(newWorld().confer.listSessions(filter)).rejects.toMatchObject({ code: 'validation_error' });
});

test('`here` is the repository and its worktrees, from any of them', async () => {
  const { home, open, session } = newWorld();
  writeFiles(home, {
    'repo/.git/worktrees/fix/gitdir': `${home}/fix/.git\n`,
    'repo/.git/worktrees/fix/commondir': '../..\n',
    'fix/.git': `gitdir: ${home}/repo/.git/worktrees/fix\n`,
  });
  for (const name of ['repo', 'fix', 'other']) session(name, { cwd: join(home, name) }).talk('a');
  for (const cwd of ['repo/src', 'fix']) {
    expect(idsOf(await open({ cwd: join(home, cwd) }).listSessions({ here: true })).sort()).toEqual(['fix', 'repo']);
  }
});

test('every printed reference means its own session, also where two agents share an id', async () => {
  const { home, confer, session } = newWorld();
  for (const id of ['01a2ab68-aaaa', '01a2ab68-aabb', 'ffffffff-0000']) session(id).talk('a');
  writeFiles(home, { [`.pi/agent/sessions/p/${entryFile('ffffffff-0000')}`]: entryTree({}, [entry('user', 'b')]) });
  const { sessions } = await confer.listSessions();
  expect(sessions.map(({ ref }) => ref).sort()).toEqual([
    '01a2ab68-aaa',
    '01a2ab68-aab',
    'claude:ffffffff',
    'pi:ffffffff',
  ]);
  for (const { ref, sessionId, kind } of sessions)
    expect(await confer.readSession({ session: ref })).toMatchObject({ sessionId, kind });
});

test('reads further roots, and one failing adapter or missing root hides nothing', async () => {
  const { home, open, session } = newWorld();
  session('own').talk('a');
  writeFiles(home, { [`backup/${entryFile('copied')}`]: entryTree({}, [entry('user', 'b')]) });
  const broken = {
    kind: 'broken',
    read: { roots: () => ['/x'], list: () => Promise.reject(new Error('out of order')) },
  };
  const result = await open({
    adapters: [broken, ...builtInAdapters],
    config: { roots: { pi: ['~/backup', '/nowhere'] } },
  }).listSessions();
  expect(idsOf(result).sort()).toEqual(['copied', 'own']);
  expect(result.warnings).toEqual([
    expect.stringMatching(/^broken: .*out of order/),
    expect.stringMatching(/nowhere.*roots\.pi/),
  ]);
});
