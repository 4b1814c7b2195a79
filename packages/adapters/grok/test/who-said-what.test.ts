import grok from '@confer/adapter-grok';
import { readHome } from '@confer/adapter-kit/testing';
import { expect, test } from 'vitest';
import { dialogue, scratchFolder, writeFiles } from '../../../../test/scratch.js';

const sends = (content, _meta) => ({ sessionUpdate: 'user_message_chunk', content, _meta });
const says = (text, _meta, blockMeta) => sends({ type: 'text', text, _meta: blockMeta }, _meta);
const asks = (promptIndex, text, blockMeta) => says(text, { promptIndex }, blockMeta);
const framed = (text) =>
  `The user sent a message while you were working:\n<user_query>\n${text}\n</user_query>\nGo on.`;
const answers = (text, _meta) => ({ sessionUpdate: 'agent_message_chunk', content: { type: 'text', text }, _meta });
const tool = (name, text, toolCallId = name) => [
  { sessionUpdate: 'tool_call', toolCallId, title: name },
  { sessionUpdate: 'tool_call_update', toolCallId, status: 'completed', content: [{ content: { text } }] },
];

async function readFile(name, records, options) {
  const home = writeFiles(scratchFolder(), { [`.grok/sessions/%2Fhives/main/${name}`]: records });
  return (await readHome(grok, { home, env: {} }, options)).get('main');
}
const read = (updates, options) =>
  readFile(
    'updates.jsonl',
    updates.flat().map((update) => ({ update })),
    options,
  );

test('messages typed during a turn lose their frame, and outlast the rewind of a later turn', async () => {
  const session = await read([
    asks(0, 'Smoke the hive.'),
    answers('Lighting it.'),
    says(framed('gently')),
    says(framed('and wear the veil')),
    answers('Done.'),
    asks(1, 'Abandoned.'),
    { sessionUpdate: 'rewind_marker', target_prompt_index: 1 },
  ]);
  expect(dialogue(session)).toEqual([
    'user: Smoke the hive.',
    'assistant: Lighting it.',
    'user: gently\n\nand wear the veil',
    'assistant: Done.',
  ]);
});

test.each([
  [
    'ask_user_question',
    `User has answered your questions: "Jar?"="Hexagonal" selected preview:\n⬡ user notes: small, "Lid?"="Other" user notes: say "raw", in gold. You can now continue with the user's answers in mind.`,
    'Hexagonal\nsmall\nsay "raw", in gold',
  ],
  ['ask_user_question', 'User questions responses:\nQuestion jar: Selected option(s) a\nQuestion lid: cork', 'a\ncork'],
  ['ask_user_question', 'The user wants to clarify these questions.\n- "Jar?"\n  Answer: Round', 'Round'],
  ['exit_plan_mode', 'The user wants to revise the plan. The user said:\nwait for June', 'wait for June'],
])('the result of %s holds the user’s words, and that of another tool does not', async (name, result, typed) => {
  const session = await read([tool(name, result), tool('read_file', result)]);
  expect(dialogue(session)).toEqual(['assistant: ', `user: ${typed}`, 'assistant: ']);
});

test.each([
  ['/loop 1h weigh', asks(0, 'Schedule the job below.', { displayText: '/loop 1h weigh' })],
  ['/workflow harvest in May', says('/workflow harvest in May', { hostTurn: true })],
  ['no plastic', says(framed('The user approved the plan with the following review comments:\n\nno plastic'))],
  [
    '/goal find the queen',
    asks(0, '<system-reminder>\nA goal has been set: find the queen\n\nYou are working directly on this goal.'),
  ],
  ['[file: bees.md]', sends({ type: 'resource_link', name: 'bees.md' })],
])('shows %s as it was typed', async (typed, update) => {
  const session = await read([update]);
  expect([dialogue(session), session.facts.firstPrompt]).toEqual([[`user: ${typed}`], typed]);
});

test('wake-ups, shell commands and grok’s own output are details, and name nothing', async () => {
  const updates = [
    says('! uptime', undefined, { bash_command: 'uptime' }),
    tool('run_terminal_command', 'up nine days', 'bash-mode-1'),
    says('A task ended.', { promptIndex: 0, hideFromScrollback: true }),
    asks(1, '<system-reminder>\nA job is due.\n</system-reminder>\n\nweigh'),
    says('/context', { hostTurn: true }),
    answers('12% used', { hostTurn: true }),
    asks(2, 'Any swarms?'),
  ];
  const session = await read(updates, { details: true });
  expect([dialogue(session), session.facts.firstPrompt]).toEqual([['user: Any swarms?'], 'Any swarms?']);
  expect(session.messages[0].details.slice(0, 3)).toMatchObject([
    { type: 'shell', text: '!uptime' },
    { type: 'shell', text: 'up nine days' },
    { type: 'context', text: 'A task ended.' },
  ]);
});

test('reports an unknown block, and knows everyday bookkeeping', async () => {
  const session = await read([says('Look.'), sends({ type: 'hologram' }), { sessionUpdate: 'goal_updated' }]);
  expect([dialogue(session), [...session.report.unknown.keys()]]).toEqual([['user: Look.'], ['content/hologram']]);
});

test('reads the model’s context in its older form, with what was typed during a turn', async () => {
  const session = await readFile('chat_history.jsonl', [
    { role: 'system', content: 'Rules.' },
    { role: 'user', content: '<user_query>\nMelt the wax.\n</user_query>\n<skill_information>Use a bath.' },
    { role: 'assistant', content: null, tool_calls: [{ id: 'c1', function: { name: 'heat', arguments: '{}' } }] },
    { role: 'tool', tool_call_id: 'c1', content: 'warm' },
    { type: 'user', content: framed('slowly'), synthetic_reason: 'interjection' },
  ]);
  expect(dialogue(session)).toEqual(['user: Melt the wax.', 'assistant: ', 'user: slowly']);
  expect([session.messages[1].tools, session.report.corrupt, session.report.unknown.size]).toEqual([['heat'], 0, 0]);
});
