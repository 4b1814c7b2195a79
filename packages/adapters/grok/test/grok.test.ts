import { join } from 'node:path';
import grok from '@confer/adapter-grok';
import { conformanceTests, readHome } from '@confer/adapter-kit/testing';
import { describe, expect, test } from 'vitest';
import { assistant, scratchFolder, user, writeFiles } from '../../../../test/scratch.js';

const GROUP = '.grok/sessions/%2Fwork%2Fbee%20hives';
const cwd = '/work/bee hives';

const log = (...updates) =>
  updates.map((update, at) => ({ timestamp: 1772359200 + at, method: 'session/update', params: { update } }));
const chunk = (kind, text, _meta) => ({ sessionUpdate: `${kind}_chunk`, content: { type: 'text', text }, _meta });
const asks = (promptIndex, text) => chunk('user_message', text, { promptIndex });
const answers = (text) => chunk('agent_message', text);
const calls = (toolCallId, name, rawInput) => ({
  sessionUpdate: 'tool_call',
  toolCallId,
  title: 'Prose',
  rawInput,
  _meta: { 'x.ai/tool': { name } },
});
const output = (toolCallId, status, text, rest) => ({
  sessionUpdate: 'tool_call_update',
  toolCallId,
  status,
  content: [{ content: { text } }],
  ...rest,
});
const ends = { sessionUpdate: 'turn_completed' };
const summary = (rest) =>
  JSON.stringify({ info: { cwd }, updated_at: '2026-03-01T10:00:00.123456789Z', ...rest }, null, 2);

const files = {
  [`${GROUP}/main/summary.json`]: summary({ generated_title: 'Honey yield', title_is_manual: true }),
  [`${GROUP}/main/updates.jsonl`]: log(
    asks(0, '<resume-context>last season</resume-context>How much '),
    asks(0, 'honey?'),
    chunk('agent_thought', 'Weigh the frames.'),
    answers('Let me we'),
    answers('igh it.'),
    calls('c1', 'read_file', { target_file: 'frames.csv' }),
    calls('c2', 'run_terminal_command', { command: 'weigh' }),
    output('c1', 'in_progress', 'one'),
    output('c1', 'in_progress', 'one two'),
    output('c2', 'completed', 'cut short', { rawOutput: { truncated: true } }),
    answers('Twelve jars.'),
    ends,
    asks(1, 'Sell them.'),
    answers('Sold.'),
    ends,
    { sessionUpdate: 'rewind_marker', target_prompt_index: 1 },
    { sessionUpdate: 'rewind_marker', target_prompt_index: 9 },
    chunk('user_message', 'a wake-up from the host', { hostTurn: true }),
    asks(1, 'Keep them.'),
    ends,
  ),
  [`${GROUP}/main/terminal/c2.log`]: 'every reading of the scale',
  [`${GROUP}/main/chat_history.jsonl`]: [{ type: 'user', content: 'Not the transcript.' }],
  [`${GROUP}/main/subagents/child/meta.json`]: '{}',
  [`${GROUP}/child/summary.json`]: summary({ session_kind: 'subagent' }),
  [`${GROUP}/child/updates.jsonl`]: log(asks(0, 'Count bees.')),
  [`${GROUP}/bare/updates.jsonl`]: [{ update: chunk('user_message', 'No envelope.') }],
  [`${GROUP}/context/summary.json`]: summary({ parent_session_id: 'main', session_summary: 'Wax' }),
  [`${GROUP}/context/chat_history.jsonl`]: [
    {
      type: 'user',
      content: [{ type: 'text', text: 'injected machine facts' }],
      synthetic_reason: 'environment_context',
    },
    { type: 'user', content: [{ type: 'text', text: 'Melt the wax.' }] },
    { type: 'assistant', content: 'Melting.', tool_calls: [{ id: 'c1', name: 'heat', arguments: '{"degrees":64}' }] },
  ],
  [`${GROUP}/prompt_history.jsonl`]: [{ prompt: 'only prompt recall' }],
};

const sessions = [
  {
    id: 'main',
    facts: { cwd, name: 'Honey yield', firstPrompt: 'How much honey?', updatedAt: '2026-03-01T10:00:00.123Z' },
    messages: [
      user('How much honey?'),
      assistant('Let me weigh it.\n\nTwelve jars.', 'read_file', 'run_terminal_command'),
      user('Keep them.'),
    ],
    details: ['last season', 'Weigh the frames', 'one two', 'every reading of the scale', 'a wake-up'],
    paths: ['frames.csv'],
  },
  { id: 'child', facts: { parent: { id: 'main', relation: 'subagent' } }, messages: [user('Count bees.')] },
  { id: 'bare', facts: { cwd }, messages: [user('No envelope.')] },
  {
    id: 'context',
    facts: { title: 'Wax', parent: { id: 'main', relation: 'fork' } },
    messages: [user('Melt the wax.'), assistant('Melting.', 'heat')],
    details: ['injected machine facts', 'degrees: 64'],
  },
];

describe('conformance', () => {
  for (const { name, run } of conformanceTests(grok, { home: (home) => writeFiles(home, files), sessions }))
    test(name, run);
});

test('keeps only the last state of a call that streams its output, below GROK_HOME', async () => {
  const home = writeFiles(scratchFolder(), files);
  const found = await readHome(
    grok,
    { home: '/nonexistent', env: { GROK_HOME: join(home, '.grok') } },
    { details: true },
  );
  const results = found
    .get('main')
    .messages[1].details.filter(({ type, callId }) => type === 'tool_result' && callId === 'c1');
  expect(results.map(({ text }) => text)).toEqual(['one two']);
});
