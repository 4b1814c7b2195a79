import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { openSqliteStore } from '../packages/store/dist/index.js';
import { median, newBench, report, timed } from './harness.mjs';
import { wordOfRank } from './history.mjs';

const ENTRIES = 10_000;
const RUNS = 11;
const TEXT = Array.from({ length: 60 }, (_, at) => wordOfRank(at)).join(' ');
// It takes no time of its own. An executor notes when it starts, and a planner hands off when told to.
const AGENT = `#!/bin/sh
case "$*" in *acceptEdits*) /bin/date +%s%3N >> "$HOME/started"; exit;; esac
if /bin/grep -q 'hand off now'; then /bin/date +%s%3N > "$HOME/sent"; vflow dispatch --text "$$"; fi
`;

export default async function workflow() {
  await measure('in 1,000 workflows', 1000);
  await measure('in 100 workflows', 100);
  await measure('in one workflow', 1);
}

async function measure(where, workflows) {
  const { home, bin, env, run, json, inStarts } = newBench();
  writeFileSync(join(bin, 'claude'), AGENT, { mode: 0o755 });
  const { workflowId: id, sessionId } = json('vspawn', ['--plan-execute', '--max-rounds=99', '--max-turns=99999', 'x']);
  const settle = () => spawnSync(join(bin, 'vflow'), ['wait', id], { env });
  settle();
  await fillJournal(home, id, sessionId, workflows);

  const status = (...args) => assert.equal(json('vflow', ['status', ...args]).run.id, id);
  report(
    `${where}: vflow status <id>`,
    inStarts(() => status(id)),
    '× start',
  );
  report(
    `${where}: vflow status`,
    inStarts(() => status()),
    '× start',
  );

  for (const [command, ...args] of [
    ['vflow', 'list'],
    ['vtell', '--inbox'],
    ['vrefer', '--list'],
  ]) {
    const ratio = inStarts(() => run(command, args));
    report(`${where}: ${command} ${args}`, ratio, '× start');
  }

  const timeIn = (name) => Number.parseInt(readFileSync(join(home, name), 'utf8'), 10);
  const ratios = Array.from({ length: RUNS }, () => {
    writeFileSync(join(home, 'started'), '');
    const start = median([1, 2, 3].map(() => timed(() => spawnSync(process.execPath, ['-e', '0'], { env }))));
    run('vtell', [sessionId, 'hand off now']);
    settle();
    assert(timeIn('started') > timeIn('sent'));
    return (timeIn('started') - timeIn('sent')) / start;
  });
  report(`${where}: handoff to the next agent's start`, median(ratios), '× start');
}

/** Lengthens the real workflow with answered messages, and adds stopped copies of it. */
async function fillJournal(home, treeId, sessionId, workflows) {
  const store = openSqliteStore(join(home, '.local/share/confer'));
  const { journal } = store;
  const original = await journal.read(`tree/${treeId}`);
  const append = async (id, entries) =>
    assert.equal(await journal.append(`tree/${id}`, await journal.head(`tree/${id}`), entries, new Date()), 'appended');
  const traffic = (to) =>
    Array.from({ length: Math.ceil((ENTRIES / workflows - original.length) / 3) }, () => exchange(to)).flat();

  await append(treeId, traffic(sessionId));
  for (let copies = 1; copies < workflows; copies++) {
    const ids = new Map();
    const renamed = (id) => ids.get(id) ?? ids.set(id, randomUUID()).get(id);
    const copy = JSON.parse(JSON.stringify(original).replace(/\w{8}(-\w{4}){3}-\w{12}/g, renamed));
    const stop = {
      runId: renamed(treeId),
      messageId: `msg-${randomUUID()}`,
      action: 'stop',
      role: 'owner',
      by: 'user',
      round: 0,
      text: '',
    };
    await append(stop.runId, [
      ...copy,
      ...traffic(renamed(sessionId)),
      { type: 'handoff', key: stop.messageId, data: stop },
    ]);
  }
  assert((await journal.head()) >= ENTRIES);
  await store.close();
}

function exchange(sessionId) {
  const id = `msg-${randomUUID()}`;
  const origin = { sessionId: 'user', name: 'User', agent: 'terminal', role: 'session' };
  return [
    { type: 'message', key: `message:${id}`, data: { id, to: sessionId, origin, text: TEXT, action: 'tell' } },
    { type: 'turn', key: `${id}:turn`, data: { sessionId, messageIds: [id], proof: id } },
    { type: 'turn_end', key: `${id}:end`, data: { sessionId, outcome: 'done', reply: TEXT } },
  ];
}
