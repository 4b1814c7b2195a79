import { runProcessTree } from '@confer/host/processes';
import { expect, test } from 'vitest';
import { scratchFolder } from '../../../test/scratch.js';

async function run(script, { graceSeconds = 0, stopsAt } = {}) {
  const stop = new AbortController();
  const seen = { stdout: '', stderr: '' };
  const exit = await runProcessTree(['/bin/sh', '-c', script], {
    cwd: scratchFolder(),
    env: { PATH: '/usr/bin:/bin' },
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
  });
  return { ...exit, ...seen };
}

test('gives the input, both outputs and the exit code', async () => {
  expect(await run('cat; echo bad >&2; exit 3')).toEqual({ code: 3, signal: null, stdout: 'given\n', stderr: 'bad\n' });
});

test('ends what the program has left running', async () => {
  expect((await run('(sleep 0.5; echo late) & echo early')).stdout).toBe('early\n');
});

test('with some grace, a stopped program may clean up first', async () => {
  const script = 'trap "echo saved; exit 0" TERM; echo ready; while :; do sleep 0.05; done';
  expect((await run(script, { graceSeconds: 2, stopsAt: 'ready' })).stdout).toBe('ready\nsaved\n');
  expect(await run(script, { stopsAt: 'ready' })).toMatchObject({ signal: 'SIGKILL', stdout: 'ready\n' });
});
