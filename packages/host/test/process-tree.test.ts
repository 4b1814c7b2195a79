import { spawn } from 'node:child_process';
import { existsSync, mkdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { runProcessTree } from '@confer/host/processes';
import { describe, expect, test, vi } from 'vitest';
import { addScript, isAlive, isWindows } from '../../../test/programs.js';
import { scratchFolder } from '../../../test/scratch.js';

const FOREVER = 'setInterval(() => {}, 1000);';
/** It prints its own id and its child's. */
const FAMILY = `const child = require('node:child_process').spawn(process.execPath, ['-e', '${FOREVER}'], { stdio: 'ignore' });
  child.unref();
  console.log(process.pid, child.pid, 'ready');`;
const TASKKILL = `const [pid, root, ...flags] = process.argv.slice(2);
  if ([pid, ...flags].join(' ') !== '/pid /t /f') process.exit(1);
  const { execFileSync } = require('node:child_process');
  const rows = execFileSync('/bin/ps', ['-A', '-o', 'pid=', '-o', 'ppid=']).toString().trim().split('\\n');
  const pairs = rows.map((row) => row.trim().split(/ +/));
  const end = (id) => { for (const [own, parent] of pairs) if (parent === id) end(own); process.kill(+id, 'SIGKILL'); };
  end(root);`;

/** Elsewhere than on Windows, a script stands in for its taskkill. */
function environmentFor(platform) {
  if (platform !== 'win32') return {};
  if (isWindows) return { SYSTEMROOT: process.env.SYSTEMROOT };
  const root = scratchFolder();
  mkdirSync(join(root, 'System32'));
  addScript(join(root, 'System32'), 'taskkill.exe', TASKKILL);
  return { SYSTEMROOT: root };
}

async function run(platform, script, { graceSeconds = 0, stopsAt, argv = [process.execPath, '-e', script] } = {}) {
  const stop = new AbortController();
  const seen = { stdout: '', stderr: '' };
  const options = {
    cwd: scratchFolder(),
    env: environmentFor(platform),
    input: 'given\n',
    signal: stop.signal,
    graceSeconds,
    onOutput(text) {
      seen.stdout += text;
      if (stopsAt && seen.stdout.includes(stopsAt)) stop.abort();
    },
    onErrorOutput(text) {
      seen.stderr += text;
    },
  };
  return { ...(await runProcessTree(argv, options, platform)), ...seen };
}

async function expectEnded(printed) {
  const ids = printed.split(' ', 2).map(Number);
  expect(ids).toEqual([expect.toSatisfy(Number.isInteger), expect.toSatisfy(Number.isInteger)]);
  await vi.waitFor(() => expect(ids.filter(isAlive)).toEqual([]), { timeout: 20_000 });
}

describe.each(isWindows ? ['win32'] : ['linux', 'darwin', 'win32'])('as on %s', (platform) => {
  test('gives the input, both outputs and the exit code', async () => {
    const script = "process.stdin.pipe(process.stdout); console.error('bad'); process.exitCode = 3";
    expect(await run(platform, script)).toEqual({ code: 3, signal: null, stdout: 'given\n', stderr: 'bad\n' });
  });

  test('gives all of a long output', async () => {
    expect((await run(platform, "process.stdout.write('é'.repeat(2e6))")).stdout).toHaveLength(2e6);
  });

  test('says which program could not start', async () => {
    const missing = join(scratchFolder(), 'missing');
    expect(await run(platform, '', { argv: [missing] })).toMatchObject({
      code: 127,
      stderr: expect.stringContaining(missing),
    });
  });

  test.for([0, 1])('a stop ends the program and its child, with a grace of %i s', async (graceSeconds) => {
    const stubborn = `process.on('SIGTERM', () => {}); ${FAMILY} ${FOREVER}`;
    await expectEnded((await run(platform, stubborn, { graceSeconds, stopsAt: 'ready' })).stdout);
  });

  test('the tree ends when its owner is killed', async () => {
    const cwd = scratchFolder();
    const built = pathToFileURL(join(import.meta.dirname, '../dist/processes/index.js'));
    const script = `const { runProcessTree } = await import(${JSON.stringify(built)});
      const { appendFileSync } = await import('node:fs');
      const [argv, options, platform] = JSON.parse(process.argv[1]);
      const save = (text) => appendFileSync('printed', text);
      await runProcessTree(argv, { ...options, signal: new AbortController().signal, onOutput: save, onErrorOutput: save }, platform);`;
    const options = { cwd, env: environmentFor(platform), input: '', graceSeconds: 1 };
    const given = JSON.stringify([[process.execPath, '-e', FAMILY + FOREVER], options, platform]);
    const owner = spawn(process.execPath, ['--input-type=module', '-e', script, given], {
      cwd,
      env: {},
      stdio: 'ignore',
    });
    const printed = () => (existsSync(join(cwd, 'printed')) ? readFileSync(join(cwd, 'printed'), 'utf8') : '');
    await vi
      .waitFor(() => expect(printed()).toContain('ready'), { timeout: 20_000 })
      .finally(() => owner.kill('SIGKILL'));
    await expectEnded(printed());
  });
});

describe.skipIf(isWindows)('with process groups', () => {
  test.for([0, 1])('ends what the program has left running, with a grace of %i s', async (graceSeconds) => {
    await expectEnded((await run('linux', FAMILY, { graceSeconds })).stdout);
  });

  test('with some grace, a stopped program may clean up first', async () => {
    const script = `process.on('SIGTERM', () => { console.log('saved'); process.exit(); }); console.log('ready'); ${FOREVER}`;
    expect((await run('linux', script, { graceSeconds: 2, stopsAt: 'ready' })).stdout).toBe('ready\nsaved\n');
    expect(await run('linux', script, { stopsAt: 'ready' })).toMatchObject({ signal: 'SIGKILL', stdout: 'ready\n' });
  });
});
