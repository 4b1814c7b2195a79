import codex from '@confer/adapter-codex';
import { expect, test } from 'vitest';
import { callsOf, readFiles } from '../../../../test/agent-files.js';

const [THREAD, REWIND, FORK, TURN] = ['1', '2', '3', '4'].map((digit) => `0199000${digit}-0000-7000-8000-000000000000`);
const fileOf = (name) => `.codex/sessions/2026/03/01/rollout-2026-03-01T10-00-00-${name}.jsonl`;
const header = (id, rest) => ({ type: 'session_meta', payload: { id, ...rest } });
const event = (type, rest) => ({ type: 'event_msg', payload: { type, ...rest } });
const usage = (input_tokens) => ({
  input_tokens,
  cached_input_tokens: 40,
  output_tokens: 5,
  reasoning_output_tokens: 2,
});
const count = (input, total_tokens) =>
  event('token_count', { info: { last_token_usage: usage(input), total_token_usage: { total_tokens } } });
const turn = [
  event('task_started', { turn_id: TURN }),
  { type: 'turn_context', payload: { model: 'gpt-5' } },
  event('user_message', { message: 'Why the knots?' }),
  count(100, 105),
];

test('counts a call once, however often it is reported', async () => {
  const record = {
    type: 'token_usage_record',
    payload: { response_id: 'r', usage: usage(200), thread_token_usage: { total_tokens: 310 } },
  };
  const records = [
    header(THREAD),
    event('token_count', { info: null }),
    ...turn,
    count(100, 105),
    record,
    count(200, 310),
    count(9999, 310),
  ];
  expect(callsOf((await readFiles(codex, { [fileOf(THREAD)]: records })).get(THREAD))).toMatchObject([
    { model: 'gpt-5', input: 100, cached: 40, output: 5, reasoning: 2 },
    { id: 'r', model: 'gpt-5', input: 200 },
  ]);
});

test('a fork’s copied calls keep their ids, and the calls in a file that a rewind left still count', async () => {
  const numbered = (records) => records.map((record, ordinal) => ({ ...record, ordinal }));
  const read = await readFiles(codex, {
    [fileOf(THREAD)]: numbered([
      header(THREAD),
      ...turn,
      event('user_message', { message: 'Cut it.' }),
      count(200, 310),
    ]),
    [fileOf(`${THREAD}_${REWIND}`)]: [
      header(THREAD, { history_base: { thread_id: THREAD, end_ordinal_exclusive: 5 } }),
      count(300, 410),
    ],
    [fileOf(FORK)]: [header(FORK, { forked_from_id: THREAD }), header(THREAD), ...turn],
  });
  const calls = callsOf(read.get(THREAD));
  expect(calls.map(({ input }) => input)).toEqual([100, 300, 200]);
  expect(callsOf(read.get(FORK))).toEqual([calls[0]]);
});
