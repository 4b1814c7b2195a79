import codex from '@confer/adapter-codex';
import { readHome } from '@confer/adapter-kit/testing';
import { expect, test } from 'vitest';
import { dialogue, scratchFolder, writeFiles } from '../../../../test/scratch.js';

const ID = '0190bbbb-0000-7000-8000-000000000001';

const event = (type, rest) => ({ type: 'event_msg', payload: { type, ...rest } });
const item = (type, rest) => ({ type: 'response_item', payload: { type, ...rest } });
const seen = (role, text) => item('message', { role, content: [{ type: 'input_text', text }] });
const asks = (message) => [seen('user', message), event('user_message', { message })];
const answers = (message) => [event('agent_message', { message }), seen('assistant', message)];

async function readFiles(files) {
  return (await readHome(codex, { home: writeFiles(scratchFolder(), files), env: {} })).get(ID);
}

function read(records, header) {
  const meta = { type: 'session_meta', payload: { id: ID, cwd: '/work/ferry', ...header } };
  return readFiles({ [`.codex/sessions/rollout-2026-03-01T10-00-00-${ID}.jsonl`]: [meta, ...records.flat()] });
}

test('the answers to a question are the user’s, and the same output from another tool is not', async () => {
  const output = JSON.stringify({
    answers: { pier: { answers: ['North'] }, fare: { answers: ['None of the above', 'user_note: free for dogs'] } },
  });
  const call = (name) => [
    item('function_call', { name, call_id: name, arguments: '{}' }),
    item('function_call_output', { call_id: name, output }),
  ];
  const session = await read([asks('Set fares.'), call('request_user_input'), call('exec'), answers('Set.')]);
  expect(dialogue(session)).toEqual([
    'user: Set fares.',
    'assistant: ',
    'user: North\nfree for dogs',
    'assistant: Set.',
  ]);
});

test('a plan is the reply, once', async () => {
  const plan = event('item_completed', { item: { type: 'Plan', text: '# Night boat' } });
  const session = await read([
    asks('Plan it.'),
    plan,
    seen('assistant', '<proposed_plan>\n# Night boat\n</proposed_plan>'),
  ]);
  expect(dialogue(session)).toEqual(['user: Plan it.', 'assistant: # Night boat']);
});

test('a goal is shown once as the command, however often it wakes the model', async () => {
  const wakeUp = seen('user', '<codex_internal_context source="goal">\n<objective>\nfix A &amp; B\n</objective>');
  const set = event('thread_goal_updated', { goal: { objective: 'fix A & B', status: 'active' } });
  const session = await read([set, wakeUp, answers('A is fixed.'), wakeUp, answers('So is B.')]);
  expect(dialogue(session)).toEqual(['user: /goal fix A & B', 'assistant: A is fixed.\n\nSo is B.']);
  expect(session.facts.firstPrompt).toBe('/goal fix A & B');
});

test('a review shows what was asked for, and not the prompt that codex wrote', async () => {
  const session = await read([
    event('entered_review_mode', { user_facing_hint: 'look at the ropes' }),
    event('user_message', { message: 'You are a reviewer.' }),
    event('exited_review_mode'),
    answers('They hold.'),
    asks('Good.'),
  ]);
  expect(dialogue(session)).toEqual(['user: /review look at the ropes', 'assistant: They hold.', 'user: Good.']);
});

test('editor context, hooks and wake-ups are neither prompts nor names', async () => {
  const session = await read([
    asks('<heartbeat>\nCheck the tide.\n</heartbeat>'),
    asks('# Context from my IDE setup:\n\n## Open tabs:\n- hull.ts\n\n## My request for Codex:\nWhy the leak?\n'),
    answers('A rivet.'),
    asks('<hook_prompt hook_run_id="stop:1">Run the tests.</hook_prompt>'),
    answers('They pass.'),
  ]);
  expect(dialogue(session)).toEqual(['user: Why the leak?', 'assistant: A rivet.\n\nThey pass.']);
  expect(session.facts.firstPrompt).toBe('Why the leak?');
});

test('a thread that carries out a plan is named after the plan', async () => {
  const { facts } = await read([asks('PLEASE IMPLEMENT THIS PLAN:\n# Night boat')]);
  expect(facts.firstPrompt).toBe('Night boat');
});

test('a sub-agent does not show the turns copied from its parent, even where their end is unmarked', async () => {
  const starts = (time) => event('task_started', { turn_id: `${time}-0000-7000-8000-000000000009` });
  const session = await read(
    [starts('0190aaaa'), asks('Inherited.'), starts('0190cccc'), asks('Sound the channel.'), answers('Six fathoms.')],
    { forked_from_id: 'parent', thread_source: 'subagent' },
  );
  expect(dialogue(session)).toEqual(['user: Sound the channel.', 'assistant: Six fathoms.']);
  expect(session.facts.firstPrompt).toBe('Sound the channel.');
});

test('reports unknown events, items and parts, and reads what is around them', async () => {
  const content = [{ type: 'text', text: 'Look.' }, { type: 'hologram' }];
  const session = await read([
    event('item_completed', { item: { type: 'UserMessage', content } }),
    event('item_completed', { item: { type: 'Shanty' } }),
    event('foghorn'),
    event('token_count'),
  ]);
  expect(dialogue(session)).toEqual(['user: Look.']);
  expect([...session.report.unknown.keys()]).toEqual([
    'content/hologram',
    'item_completed/Shanty',
    'event_msg/foghorn',
  ]);
});

test('finds a session saved as one JSON document', async () => {
  const items = [seen('user', 'Hello.').payload, seen('assistant', 'Ahoy.').payload];
  const document = JSON.stringify({ session: { timestamp: '2025-04-20T09:00:00.000Z' }, items }, null, 2);
  const session = await readFiles({ [`.codex/sessions/rollout-2025-04-20-${ID}.json`]: document });
  expect(dialogue(session)).toEqual(['user: Hello.', 'assistant: Ahoy.']);
  expect(session.facts).toMatchObject({ firstPrompt: 'Hello.', createdAt: '2025-04-20T09:00:00.000Z' });
});
