import { cpSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { newTeam } from './team.js';

const SHOP = { projects: ['/work/shop'] };

/** Two machines with one home, which has pushed a session. */
async function copiedHome(newName = 'new') {
  const team = await newTeam();
  const [old, copy, reader] = [
    await team.newMachine('old', 'ann'),
    await team.newMachine(newName, 'ann'),
    await team.newMachine('ci', 'cy'),
  ];
  const onOld = old.session('the-session').talk('one', 'two');
  await old.confer.push(SHOP);
  await old.confer.close();
  cpSync(old.conferHome, copy.conferHome, { recursive: true });
  const onCopy = copy.session('the-session').talk('one', 'two');

  /** Each session on the server, as `machine: its texts`. */
  async function onServer() {
    const { sessions } = await reader.confer.listSessions();
    const lines = sessions.map(async ({ ref, machine }) => `${machine}: ${await reader.texts(ref, reader.confer)}`);
    return (await Promise.all(lines)).sort();
  }
  return { old, copy, onOld, onCopy, onServer };
}

test.for(['new', 'old'])('a home and its copy, called %s, each keep their own conversation', async (name) => {
  const { old, copy, onOld, onCopy, onServer } = await copiedHome(name);
  onCopy.talk('on the copy');
  onOld.talk('on the original');
  await copy.confer.push();
  const foreseen = await old.confer.push({ dryRun: true });
  const done = await old.confer.push();
  for (const { pushed, warnings } of [foreseen, done])
    expect([pushed, warnings]).toMatchObject([[{ messages: 3 }], [expect.stringContaining('a copy of this home')]]);
  expect(await onServer()).toEqual([`${name}: one,two,on the copy`, 'old: one,two,on the original'].sort());

  for (const { confer } of [copy, old, copy])
    expect(await confer.push()).toMatchObject({ pushed: [], unchanged: 1, warnings: [] });
  await old.confer.push({ unshare: ['/work/shop'] });
  expect(await onServer()).toEqual([`${name}: one,two,on the copy`]);
});

test('a home that has moved goes on with its sessions, and can take them back', async () => {
  const { copy, onCopy, onServer } = await copiedHome();
  onCopy.talk('three');
  expect(await copy.confer.push()).toMatchObject({ pushed: [{ messages: 1 }], warnings: [] });
  expect(await onServer()).toEqual(['new: one,two,three']);

  rmSync(join(copy.conferHome, 'data/sharing.json'));
  await copy.confer.push(SHOP);
  expect(await copy.confer.push()).toMatchObject({ unchanged: 1, warnings: [] });
});

test('what the original pushed after the copy was made is there once, and can still be forgotten', async () => {
  const { old, copy, onServer } = await copiedHome();
  old.session('later-session').talk('later');
  old.session('blog-session', { cwd: '/work/blog' }).talk('private');
  await old.confer.push({ projects: ['/work/shop', '/work/blog'] });
  await copy.confer.push();
  await old.confer.push(SHOP);
  expect(await onServer()).toEqual(['new: one,two', 'old: later', 'old: one,two', 'old: private']);
  for (const { confer } of [old, copy])
    expect((await confer.readSession({ session: 'the-session' })).remote).toBeFalsy();
  await old.confer.forgetSessions({ session: 'blog-session' });
  expect(await onServer()).toEqual(['new: one,two', 'old: later', 'old: one,two']);
});
