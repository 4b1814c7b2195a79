// Windows has no process groups. `taskkill /t` ends a tree, but only while its root lives, and Node ends its own
// children as it dies, which would cut theirs loose. So the program is the child of a keeper that outlives this
// process, passes its input and outputs on, and ends the tree when the channel between the two closes.
import { type ChildProcessWithoutNullStreams, spawn } from 'node:child_process';
import { dirname } from 'node:path';
import { type Launch, systemProgram } from '../launch.js';
import { scriptEnvironment, type Tree, type TreeOptions } from './tree.js';

/** It is text, so that it needs no file of its own wherever this module is bundled. */
const KEEPER = `// confer keeper
const { spawn, spawnSync } = require('node:child_process');
process.once('message', ({ file, args, options, taskkill }) => {
  const fail = (error) => process.stderr.write(error.message, () => process.exit(error.code === 'ENOENT' ? 127 : 126));
  process.on('uncaughtException', fail);
  const child = spawn(file, args, { ...options, windowsHide: true });
  let exitCode;
  const leave = () => process.stdout.write('', () => process.stderr.write('', () => process.exit(exitCode)));
  const endTree = () => {
    if (exitCode === undefined) spawnSync(taskkill, ['/pid', String(child.pid), '/t', '/f'], { windowsHide: true });
    child.kill('SIGKILL');
  };
  for (const stream of [process.stdin, process.stdout, process.stderr, child.stdin]) stream.on('error', () => {});
  process.stdin.pipe(child.stdin);
  child.stdout.pipe(process.stdout);
  child.stderr.pipe(process.stderr);
  child.on('exit', (code) => {
    exitCode = code ?? 1;
    child.on('close', leave);
    // Something that the program left running may hold its output open.
    const quiet = setTimeout(leave, 1000);
    child.stdout.on('data', () => quiet.refresh());
  });
  if (process.connected) process.on('disconnect', endTree);
  else endTree();
});`;

/** Windows cannot ask a program without a window to stop, so there is no grace. */
export function startWindowsTree({ file, args, windowsVerbatimArguments }: Launch, { cwd, env }: TreeOptions): Tree {
  const keeper = spawn(process.execPath, ['-e', KEEPER], {
    // A folder cannot be removed while it is any process's directory.
    cwd: dirname(process.execPath),
    env: scriptEnvironment(env),
    detached: true,
    windowsHide: true,
    stdio: ['pipe', 'pipe', 'pipe', 'ipc'],
  });
  const taskkill = systemProgram('taskkill.exe', { home: '', env });
  const order = { file, args, options: { cwd, env, windowsVerbatimArguments }, taskkill };
  // A keeper that is gone already shows in its exit.
  keeper.send(order, () => {});
  return {
    child: keeper as ChildProcessWithoutNullStreams,
    end() {
      if (keeper.connected) keeper.disconnect();
    },
  };
}
