#!/usr/bin/env node
// Debian has no Git for Windows, and a program under Wine cannot wait for one of Linux.
// So `git` under Wine is this script, which hands its arguments to the same script on Linux, and that runs the real git.
//   on Linux:     node git-relay.mjs <the folder of drive C>
//   under Wine:   node git-relay.mjs <git's arguments>
import { spawnSync } from 'node:child_process';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { json } from 'node:stream/consumers';
import { send } from './request.mjs';

/** On the loopback of a private network namespace. */
const PORT = 4790;
const args = process.argv.slice(2);

if (process.platform === 'win32') {
  const { text } = await send(`http://127.0.0.1:${PORT}`, { args, cwd: process.cwd() });
  const { status, stdout, stderr } = JSON.parse(text);
  process.stdout.write(stdout);
  process.stderr.write(stderr);
  process.exitCode = status;
} else {
  createServer(async (request, response) => {
    const asked = await json(request);
    const cwd = join(args[0], ...asked.cwd.split('\\').slice(1));
    const { status, stdout, stderr } = spawnSync('git', asked.args, { cwd, encoding: 'utf8' });
    response.end(JSON.stringify({ status, stdout, stderr }));
  }).listen(PORT, '127.0.0.1');
}
