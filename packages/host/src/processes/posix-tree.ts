// A program runs in a process group of its own, beside a watchdog that holds the other end of a pipe. When the pipe
// closes, because the run is over or this process is dead, the watchdog ends the whole group. So neither the program
// nor anything that it started runs on unwatched.
import { spawn } from 'node:child_process';
import type { Launch } from '../launch.js';
import { attempt } from '../pure/errors.js';
import { scriptEnvironment, type Tree, type TreeOptions } from './tree.js';

/** It is text, so that it needs no file of its own wherever this module is bundled. */
const WATCHDOG = `// confer watchdog
const { group, graceMs } = JSON.parse(require('node:fs').readFileSync(0, 'utf8'));
const send = (signal) => { try { process.kill(-group, signal); } catch { process.exit(); } };
send('SIGTERM');
setInterval(send, 50, 0);
setTimeout(() => { send('SIGKILL'); process.exit(); }, graceMs);`;

export function startPosixTree({ file, args }: Launch, { cwd, env, graceSeconds }: TreeOptions): Tree {
  // It starts first, and in a session of its own, which the terminal's Ctrl-C does not reach.
  const watchdog = spawn(process.execPath, ['-e', WATCHDOG], {
    cwd: '/',
    env: scriptEnvironment(env),
    detached: true,
    stdio: ['pipe', 'ignore', 'ignore'],
  });
  let isWatching = true;
  const hasGone = (): void => {
    isWatching = false;
  };
  watchdog.on('error', hasGone).on('exit', hasGone).unref();
  watchdog.stdin.on('error', hasGone);

  try {
    const child = spawn(file, args, { cwd, env, detached: true });
    const { pid: group } = child;
    const send = (signal: NodeJS.Signals | 0): boolean =>
      group !== undefined && attempt(() => process.kill(-group, signal)) === true;
    if (group !== undefined) watchdog.stdin.write(JSON.stringify({ group, graceMs: graceSeconds * 1000 }));

    function end(): void {
      // Without grace it is done at once, as the caller may go on to remove the program's files.
      const killsNow = graceSeconds === 0 || !isWatching;
      if (killsNow) send('SIGKILL');
      if (killsNow || !send(0)) watchdog.kill('SIGKILL');
      watchdog.stdin.destroy();
    }
    return { child, end };
  } catch (error) {
    watchdog.kill('SIGKILL');
    throw error;
  }
}
