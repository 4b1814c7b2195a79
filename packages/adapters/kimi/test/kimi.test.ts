import kimi from '@confer/adapter-kimi';
import { conformanceTests } from '@confer/adapter-kit/testing';
import { expect, test } from 'vitest';
import { readFiles } from '../../../../test/agent-files.js';
import { assistant, user, writeFiles } from '../../../../test/scratch.js';

const prompt = (text, kind = 'user') => ({
  type: 'context.append_message',
  time: 1000,
  message: { role: 'user', content: [{ type: 'text', text }], origin: { kind } },
});
const step = (type, rest) => ({ type: 'context.append_loop_event', time: 2000, event: { type, ...rest } });
const reply = (text) => step('content.part', { part: { type: 'text', text } });
const usage = (inputOther) => ({
  type: 'usage.record',
  time: 2000,
  model: 'k2',
  usage: { inputOther, inputCacheRead: 40, inputCacheCreation: 3, output: 5 },
});
const wire = [
  { type: 'metadata' },
  { type: 'turn.prompt', input: [{ type: 'text', text: 'Why the knots?' }] },
  prompt('Why the knots?'),
  prompt('the date', 'injection'),
  usage(100),
  step('content.part', { part: { type: 'think', think: 'pondering' } }),
  step('tool.call', { toolCallId: 'c', name: 'Read', args: { path: 'loom.ts' } }),
  step('tool.result', { toolCallId: 'c', result: { output: 'tension = nine' } }),
  reply('Too tight.'),
  prompt('Cut it.'),
  usage(200),
  reply('Cut.'),
  { type: 'context.undo', count: 1 },
  prompt('Loosen it.'),
];
const FOLDER = '.kimi-code/sessions/wd_loom';
const files = {
  [`${FOLDER}/one/state.json`]: JSON.stringify({
    cwd: '/work/loom',
    title: 'Knots',
    isCustomTitle: true,
    archived: true,
  }),
  [`${FOLDER}/one/agents/main/wire.jsonl`]: wire,
  [`${FOLDER}/two/state.json`]: JSON.stringify({ title: 'Fork: Ask', forkedFrom: 'one' }),
  [`${FOLDER}/two/agents/main/wire.jsonl`]: [
    prompt('Ask a helper.'),
    reply('Asking.'),
    { type: 'subagent.spawned', subagentId: 'agent-0' },
    prompt('Thanks.'),
  ],
  [`${FOLDER}/two/agents/agent-0/wire.jsonl`]: [prompt('Count threads.', 'system_trigger'), usage(7), reply('Ninety.')],
  [`${FOLDER}/unused/state.json`]: '{}',
};
const sessions = [
  {
    id: 'one',
    facts: { cwd: '/work/loom', name: 'Knots', archived: true },
    messages: [user('Why the knots?'), assistant('Too tight.', 'Read'), user('Loosen it.')],
    details: ['the date', 'pondering', 'tension = nine'],
    paths: ['loom.ts'],
    calls: [{ model: 'k2', input: 140, cached: 40, cacheWrite: 3, output: 5 }, { input: 240 }],
  },
  {
    id: 'two',
    facts: { title: undefined, parent: { id: 'one', relation: 'fork' } },
    messages: [user('Ask a helper.'), assistant('Asking.'), user('Thanks.')],
    details: ['Count threads.', 'Ninety.'],
    calls: [{ input: 47 }],
  },
];

for (const { name, run } of conformanceTests(kimi, { home: (home) => writeFiles(home, files), sessions }))
  test(name, run);

test('a sub-agent’s work shows in the turn that started it, also in the folder that KIMI_CODE_HOME names', async () => {
  const moved = Object.fromEntries(
    Object.entries(files).map(([path, content]) => [path.replace('.kimi-code', 'moved'), content]),
  );
  const { messages } = (await readFiles(kimi, moved, () => ({ KIMI_CODE_HOME: '~/moved' }))).get('two');
  expect(messages.map(({ details }) => details.map(({ text }) => text))).toEqual([
    [],
    ['Count threads.', 'Ninety.'],
    [],
  ]);
});
