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
// It notes when it starts, and takes no time of its own. As a planner that was told to, it hands off at once.
const AGENT = `#!/bin/sh
case "$*" in *acceptEdits*) /bin/date +%s%3N >> "$HOME/started"; exit;; esac
if /bin/grep -q 'hand off now'; then /bin/date +%s%3N > "$HOME/sent"; vflow dispatch --text "$$"; fi
`;

export default async function workflow() {
  const { home, bin, env, run, json, inStarts } = newBench();
  writeFileSync(join(bin, 'claude'), AGENT, { mode: 0o755 });
  const { workflowId: id, sessionId } = json('vspawn', ['--plan-execute', '--max-rounds=99', '--max-turns=99999', 'x']);
  const settle = () => spawnSync(join(bin, 'vflow'), ['wait', id], { env });
  settle();
  await pad(home, id, sessionId);

  const status = () => assert.equal(json('vflow', ['status', id]).run.state, 'blocked');
  report('vflow status', inStarts(status), '× start');

  const timesIn = (name) => readFileSync(join(home, name), 'utf8').split('\n').map(Number);
  function untilStart(handOff) {
    const ratios = Array.from({ length: RUNS }, () => {
      writeFileSync(join(home, 'started'), '');
      const start = median([1, 2, 3].map(() => timed(() => spawnSync(process.execPath, ['-e', '0'], { env }))));
      const sentAt = handOff();
      settle();
      assert(timesIn('started')[0] > sentAt());
      return (timesIn('started')[0] - sentAt()) / start;
    });
    return median(ratios);
  }
  const byMember = () => {
    run('vtell', [sessionId, 'hand off now']);
    return () => timesIn('sent')[0];
  };
  report("a member's handoff, until the next agent starts", untilStart(byMember), '× start');
}

/** The worst case: all entries are in the workflow's own stream, as messages and the turns that answered them. */
async function pad(home, treeId, sessionId) {
  const store = openSqliteStore(join(home, '.local/share/confer'));
  const origin = { sessionId: 'user', name: 'User', agent: 'terminal', role: 'session' };
  const entries = Array.from({ length: Math.ceil(ENTRIES / 3) }, () => `msg-${randomUUID()}`).flatMap((id) => [
    { type: 'message', key: `message:${id}`, data: { id, to: sessionId, origin, text: TEXT, action: 'tell' } },
    { type: 'turn', key: `${id}:turn`, data: { sessionId, messageIds: [id], proof: id } },
    { type: 'turn_end', key: `${id}:end`, data: { sessionId, outcome: 'done', reply: TEXT } },
  ]);
  const stream = `tree/${treeId}`;
  assert.equal(await store.journal.append(stream, await store.journal.head(stream), entries, new Date()), 'appended');
  await store.close();
}
