import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { resolve } from 'node:path';
import { median, newBench, report, timed } from './harness.mjs';
import { writeHistory } from './history.mjs';

const RUNS = 9;

/** Install the peer with `npm install --prefix <folder> ccusage@20.0.24`, and name its program in node_modules/.bin. */
export default function usage(peer) {
  assert(peer, 'usage: npm run bench -- usage <path of ccusage>');
  const { home, env, json, inStarts } = newBench();
  const { sessions, bytes } = writeHistory(home, 1);
  const ours = () => json('confer', ['usage']).total;
  const options = { env, cwd: home, encoding: 'utf8', stdio: ['ignore', 'pipe', 'ignore'] };
  const theirs = () => JSON.parse(execFileSync(resolve(peer), ['daily', '--json', '--offline'], options)).totals;

  const first = timed(ours);
  const [own, other] = [ours(), theirs()];
  assert.deepEqual(
    [own.input, own.cached, own.output],
    [other.inputTokens + other.cacheReadTokens, other.cacheReadTokens, other.outputTokens],
  );
  // They take turns, so that a slow spell hits both.
  const times = Array.from({ length: RUNS }, () => [timed(ours), timed(theirs)]);
  const [warm, peerTime] = [0, 1].map((side) => median(times.map((pair) => pair[side])));

  console.log(
    `${(bytes / 1e6).toFixed(0)} MB, ${sessions.length} sessions, ${own.calls} calls; ccusage ${peerTime.toFixed(0)} ms`,
  );
  report('first confer usage, which builds the index', first / peerTime, '× ccusage');
  report('warm confer usage', inStarts(ours), '× start');
  report('ccusage', peerTime / warm, '× warm confer usage');
}
