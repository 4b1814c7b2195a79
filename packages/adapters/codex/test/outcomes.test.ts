import codex from '@confer/adapter-codex';
import { expect, test } from 'vitest';
import { scratchFolder, writeFiles } from '../../../../test/scratch.js';

const ID = '11111111-1111-4111-8111-111111111111';

test.for([
  ['Wall time: 1 s\nProcess exited with code 2\nOutput:\nbad', { exitCode: 2 }],
  ['Exit code: 0\nOutput:\nExit code: 1', { exitCode: 0 }],
  ['{"output":"bad","metadata":{"exit_code":1}}', { exitCode: 1 }],
  ['Script completed\nOutput:\nProcess exited with code 1', {}],
  ['apply_patch verification failed: no such file', { isError: true }],
])('the outcome of %j', async ([output, outcome]) => {
  const records = [
    { type: 'session_meta', payload: { id: ID } },
    { type: 'response_item', payload: { type: 'function_call_output', call_id: 'a', output } },
  ];
  const host = {
    home: writeFiles(scratchFolder(), { [`.codex/sessions/rollout-2026-03-01T10-00-00-${ID}.jsonl`]: records }),
    env: {},
  };
  const [source] = (await codex.read.list((await codex.read.roots(host))[0], host)).sources;
  const results = [];
  for await (const { type, exitCode, isError } of codex.read.events(source, { details: true })) {
    if (type === 'tool_result') results.push({ exitCode, isError });
  }
  expect(results).toEqual([outcome]);
});
