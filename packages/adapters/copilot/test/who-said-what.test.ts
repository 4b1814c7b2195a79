import copilot from '@confer/adapter-copilot';
import { readHome } from '@confer/adapter-kit/testing';
import { expect, test } from 'vitest';
import { dialogue, scratchFolder, writeFiles } from '../../../../test/scratch.js';

const ID = '11111111-2222-4333-8444-555555555555';

const record = (type, data) => ({ type, data });
const asks = (content, rest) => record('user.message', { content, ...rest });
const answers = (content, rest) => record('assistant.message', { content, ...rest });
const calls = (name, input) => answers('', { toolRequests: [{ toolCallId: name, name, arguments: input }] });
const returns = (toolCallId, content) => record('tool.execution_complete', { toolCallId, result: { content } });

async function readFiles(files) {
  return (await readHome(copilot, { home: writeFiles(scratchFolder(), files), env: {} })).get(ID);
}
const read = (...records) => readFiles({ [`.copilot/session-state/${ID}/events.jsonl`]: records });

test('the answer to a question is the user’s, and the same output from another tool is not', async () => {
  const session = await read(
    calls('ask_user'),
    returns('ask_user', 'User responded: Roman numerals'),
    calls('bash'),
    returns('bash', 'User responded: a line in a log'),
  );
  expect(dialogue(session)).toEqual(['assistant: ', 'user: Roman numerals', 'assistant: ']);
});

test('a plan is a reply, and the reason for refusing it is the user’s', async () => {
  const session = await read(
    calls('exit_plan_mode', { summary: 'Replace the spring.' }),
    returns('exit_plan_mode', 'Plan not approved. User feedback: oil it first'),
  );
  expect(dialogue(session)).toEqual(['assistant: Replace the spring.', 'user: oil it first']);
});

test('the reason for refusing a tool is shown once, wherever it is saved', async () => {
  const refusal = record('permission.completed', {
    toolCallId: 'bash',
    result: { kind: 'denied-interactively-by-user', feedback: 'not the hammer' },
  });
  const failure = record('tool.execution_complete', {
    toolCallId: 'bash',
    success: false,
    error: { message: 'The user rejected this tool call. User feedback: not the hammer' },
  });
  for (const records of [[refusal], [failure], [refusal, failure]]) {
    expect(dialogue(await read(calls('bash'), ...records))).toEqual(['assistant: ', 'user: not the hammer']);
  }
});

test('the closing summary is the reply, once in each turn', async () => {
  const summary = 'It keeps time.';
  const turn = [asks('Check it.'), calls('task_complete', { summary }), record('session.task_complete', { summary })];
  const shown = ['user: Check it.', 'assistant: It keeps time.'];
  expect(dialogue(await read(...turn, ...turn))).toEqual([...shown, ...shown]);
});

test('skills, autopilot and sub-agents do not speak as the user or the assistant', async () => {
  const session = await read(
    asks('<skill-context name="wind">Turn the key.</skill-context>'),
    asks('Wind it.'),
    answers('The key is lost.', { parentToolCallId: 'task' }),
    asks('Keep going.', { isAutopilotContinuation: true }),
    answers('Wound.'),
  );
  expect(dialogue(session)).toEqual(['user: Wind it.', 'assistant: Wound.']);
  expect(session.facts.firstPrompt).toBe('Wind it.');
});

test('reports an unknown record of a family that can hold words', async () => {
  const { report } = await read(record('assistant.chime'), record('session.cuckoo'), record('session.mode_changed'));
  expect([...report.unknown.keys()]).toEqual(['assistant.chime', 'session.cuckoo']);
});

test('finds the two older layouts, and prefers the newest that a session has', async () => {
  const timeline = [
    { type: 'user', text: 'Oldest.' },
    { type: 'copilot', text: 'Indeed.' },
  ];
  const oldest = {
    [`.copilot/history-session-state/session_${ID}_17.json`]: JSON.stringify({ sessionId: ID, timeline }),
  };
  const flat = { [`.copilot/session-state/${ID}.jsonl`]: [asks('Flat.')] };
  const folder = { [`.copilot/session-state/${ID}/events.jsonl`]: [asks('Newest.')] };
  expect(dialogue(await readFiles(oldest))).toEqual(['user: Oldest.', 'assistant: Indeed.']);
  expect(dialogue(await readFiles({ ...oldest, ...flat }))).toEqual(['user: Flat.']);
  expect(dialogue(await readFiles({ ...oldest, ...flat, ...folder }))).toEqual(['user: Newest.']);
});
