import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { median, newBench, report, timed } from './harness.mjs';
import { wordOfRank, writeSession } from './history.mjs';

const PATIENCE_MS = 120_000;

/** Times each key until the screen shows it, while the searches that the earlier keys started are still running. */
export default function picker(sessions = 20_000) {
  const { scratch, home, env, run } = newBench();
  for (let number = 0; number < Number(sessions); number++) {
    writeSession(home, number, 0, () => [
      ['prompt', `please fix ${wordOfRank(number)}`],
      ['reply', `fixed ${wordOfRank(number + 1)}`],
    ]);
  }
  run('confer', ['sync']);

  const server = ['-u', '-f', '/dev/null', '-S', join(scratch, 'tmux')];
  const tmux = (...words) => execFileSync('/usr/bin/tmux', [...server, ...words], { cwd: home, env, encoding: 'utf8' });
  function waitFor(text) {
    const deadline = performance.now() + PATIENCE_MS;
    while (!tmux('capture-pane', '-p').includes(text)) {
      if (performance.now() > deadline) throw new Error(`the screen never showed "${text}"`);
    }
  }
  const query = `please fix ${wordOfRank(Number(sessions) - 1)}`;
  const keyTimes = (label) =>
    [...query].map((key, at) =>
      timed(() => {
        tmux('send-keys', '-l', key);
        waitFor(`${label}${query.slice(0, at + 1)}`.trimEnd());
      }),
    );

  tmux('new-session', '-d', '-x', '160', '-y', '50', '/bin/sh');
  try {
    const floor = median(keyTimes(''));
    tmux('send-keys', 'C-u', 'confer', 'Enter');
    waitFor('sessions in all projects');
    const times = keyTimes('Search: ');
    waitFor('1 session in all projects');
    report('a key in a shell', floor, 'ms');
    report('a key in the picker, median', median(times) / floor, '× shell');
    report('a key in the picker, slowest', Math.max(...times) / floor, '× shell');
  } finally {
    tmux('kill-server');
  }
}
