import { randomUUID } from 'node:crypto';
import { chmodSync, copyFileSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { eventually, isAlive, newTeam, PLAIN } from '../../../apps/cli/test/team.js';
import { createConfer } from '../../core/src/index.js';
import { openSqliteStore } from '../../store/src/index.js';

const COPIES = 60;

/** One real workflow, and copies of it under other ids. `reads` are the streams that `confer` has read. */
async function newHistory() {
  const team = newTeam(PLAIN);
  const { run } = await team.json("vspawn --plan-execute --wait 'the task'");
  await eventually(() => expect(isAlive(team.turns()[0].supervisor)).toBe(false));
  const store = openSqliteStore(team.conferHome);
  onTestFinished(() => store.close());
  const original = JSON.stringify(await store.journal.read(`tree/${run.id}`));
  async function addCopy() {
    const ids = new Map();
    const renamed = (id) => ids.get(id) ?? ids.set(id, randomUUID()).get(id);
    const entries = JSON.parse(original.replace(/\w{8}(-\w{4}){3}-\w{12}/g, renamed));
    await store.journal.append(`tree/${renamed(run.id)}`, 0, entries, new Date());
    return renamed(run.id);
  }
  for (let made = 0; made < COPIES; made++) await addCopy();

  const reads = new Set();
  function read(stream, after) {
    reads.add(stream);
    return store.journal.read(stream, after);
  }
  const confer = createConfer({ home: team.home, store: { ...store, journal: { ...store.journal, read } } });
  return { team, confer, reads, addCopy };
}

test('lists and inboxes read only the trees that have changed, and say what a full replay says', async () => {
  const { team, confer, reads, addCopy } = await newHistory();
  expect((await confer.inbox()).messages).toHaveLength(COPIES + 1);
  for (const name of ['spawned.json', 'workflows.json']) rmSync(join(team.conferHome, 'cache', name), { force: true });
  await confer.listWorkflows();
  const added = await addCopy();

  reads.clear();
  const warm = await confer.listWorkflows();
  await confer.listSessions();
  expect((await confer.inbox()).messages).toMatchObject([{ origin: { runId: added } }]);
  expect([...reads]).toEqual([`tree/${added}`]);
  expect(warm.workflows.map(({ run }) => run.id)).toContain(added);

  const cached = await team.json('vflow list');
  for (const name of ['spawned.json', 'workflows.json']) writeFileSync(join(team.conferHome, 'cache', name), '{"ver');
  expect(await team.json('vflow list')).toEqual(cached);
  expect(await confer.listWorkflows({ ended: 2 })).toMatchObject({
    workflows: cached.workflows.slice(0, 2),
    omitted: COPIES,
  });
});

test('the list is current with a cache that cannot be written, and after a backup is restored', async () => {
  const { team, addCopy } = await newHistory();
  const [journal, backup] = [join(team.conferHome, 'journal/journal.db'), join(team.scratch, 'backup.db')];
  const listed = async () => (await team.json('vflow list')).workflows.map(({ run }) => run.id);
  copyFileSync(journal, backup);
  const lost = await addCopy();
  expect(await listed()).toContain(lost);

  writeFileSync(journal, readFileSync(backup));
  const later = await addCopy();
  chmodSync(join(team.conferHome, 'cache'), 0o500);
  const ids = await listed();
  expect([ids.includes(lost), ids.includes(later), ids.length]).toEqual([false, true, COPIES + 2]);
});
