import { execFileSync } from 'node:child_process';
import { mkdirSync, realpathSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { idsOf, newWorld } from './world.js';

/** What a list and a search keep, which must agree. Every session here says "tea". */
async function kept(confer, filter) {
  const listed = idsOf(await confer.listSessions(filter)).sort();
  expect(idsOf(await confer.searchSessions({ query: 'tea', limit: 50, ...filter })).sort()).toEqual(listed);
  return listed;
}

const local = (day, hour, minute = 0) => new Date(2026, 2, day, hour, minute).toISOString();

test('`here` keeps the sessions of worktrees that were removed, and those of no other directory that is gone', async () => {
  const world = newWorld();
  const home = realpathSync(world.home);
  const shop = join(home, 'shop');
  mkdirSync(shop);
  const git = (...args) =>
    execFileSync('git', ['-c', 'user.name=A', '-c', 'user.email=a@example.com', ...args], {
      cwd: shop,
      env: { PATH: process.env.PATH, HOME: home },
      stdio: 'ignore',
    });
  git('init', '-b', 'main');
  git('commit', '--allow-empty', '-m', 'Start');
  git('worktree', 'add', '--detach', '../elsewhere');
  git('branch', 'fix/rounding');
  const inFolder = (id, folder, gitBranch = undefined) =>
    world.session(id, { cwd: join(home, folder) }).add('user', 'tea', { gitBranch });
  const seen = inFolder('seen', 'elsewhere');
  const confer = world.open({ cwd: shop });
  expect(await kept(confer, { here: true })).toEqual(['seen']);

  git('worktree', 'remove', '../elsewhere');
  seen.add('assistant', 'and it went on');
  inFolder('main', 'shop', 'main');
  inFolder('spawned', 'shop.worktrees/1234');
  inFolder('managed', '.codex/worktrees/ab12/shop');
  inFolder('beside', 'shop-login', 'login');
  inFolder('branch', 'scratch', 'fix/rounding');
  inFolder('own-repository', 'shop-legacy', 'main');
  inFolder('stranger', 'blog', 'drafts');
  inFolder('still-there', 'shop-admin', 'login');
  mkdirSync(join(home, 'shop-admin'));
  expect(await kept(confer, { here: true })).toEqual(['beside', 'branch', 'main', 'managed', 'seen', 'spawned']);
  expect(await kept(confer, { here: true, project: 'shop-login' })).toEqual(['beside']);
});

test("`project` takes a project's name where no such directory exists, but never for forgetting", async () => {
  const world = newWorld();
  const folders = { shop: '/work/shop', below: '/work/shop/api', workshop: '/work/workshop', blog: '/work/blog' };
  for (const [id, cwd] of Object.entries(folders)) world.session(id, { cwd }).talk('tea');
  const confer = world.open({ cwd: world.home });
  expect(await kept(confer, { project: 'shop' })).toEqual(['below', 'shop']);
  expect(await kept(world.scanning, { project: 'shop/api/' })).toEqual(['below']);
  expect(await kept(confer, { project: './shop' })).toEqual([]);
  await expect(confer.forgetSessions({ project: 'shop' })).rejects.toMatchObject({ code: 'not_found' });
  mkdirSync(join(world.home, 'shop'));
  expect(await kept(confer, { project: 'shop' })).toEqual([]);
});

test('`on` keeps the sessions in which something was said that day', async () => {
  const world = newWorld();
  const days = {
    only: [9],
    ended: [7, 9],
    began: [9, 10],
    through: [7, 9, 10],
    paused: [7, 10],
    before: [8],
    after: [10],
  };
  for (const [id, own] of Object.entries(days)) {
    const session = world.session(id);
    for (const [at, day] of own.entries())
      session.add(at % 2 ? 'assistant' : 'user', 'tea', { timestamp: local(day, 11) });
  }
  const confer = world.open({ now: () => new Date(local(10, 12)) });
  for (const on of ['yesterday', '2026-03-09', '1d', 'Monday']) {
    expect(await kept(confer, { on })).toEqual(['began', 'ended', 'only', 'through']);
  }
  expect(await kept(world.scanning, { on: '2026-03-08' })).toEqual(['before']);
  expect(await kept(confer, { on: '2026-03-07..2026-03-08' })).toEqual(['before', 'ended', 'paused', 'through']);
  await expect(confer.listSessions({ on: 'today..yesterday' })).rejects.toMatchObject({ code: 'validation_error' });
});

test.each([
  ['500ms', []],
  ['500m', ['hour', 'morning']],
  ['2 hrs ago', ['hour']],
  ['2026-03-10 9:00', ['hour', 'morning']],
  ['2026-03-10 9:31', ['hour']],
  ['1mo ago', ['hour', 'morning', 'week']],
  ['1 month ago', ['hour', 'morning', 'week']],
])('since %j keeps %j', async (since, ids) => {
  const world = newWorld();
  const times = { hour: local(10, 11), morning: local(10, 9, 30), week: local(3, 9), old: local(-40, 9) };
  for (const [id, time] of Object.entries(times)) world.session(id, { time }).talk('tea');
  expect(await kept(world.open({ now: () => new Date(local(10, 12)) }), { since })).toEqual(ids);
});

test.each(['3 mice', '2026-02-30', '2026-03-10 25:00', '2026-03-10 noon'])('%j is no date', async (since) => {
  await expect(newWorld().confer.listSessions({ since })).rejects.toMatchObject({ code: 'validation_error' });
});
