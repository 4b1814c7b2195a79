import { conformanceTests } from '@confer/adapter-kit/testing';
import qwen from '@confer/adapter-qwen';
import { expect, test } from 'vitest';
import { readFiles } from '../../../../test/agent-files.js';
import { testEndings } from '../../../../test/endings.js';
import { assistant, user, writeFiles } from '../../../../test/scratch.js';

const line = (uuid, parentUuid, type, rest) => ({
  uuid,
  parentUuid,
  type,
  cwd: '/work/loom',
  timestamp: `2026-03-01T10:00:${String(uuid).padStart(2, '0')}.000Z`,
  ...rest,
});
const said = (...parts) => ({ message: { parts } });
const system = (subtype, systemPayload) => ({ subtype, systemPayload });
const telemetry = (input, rest) =>
  system('ui_telemetry', {
    uiEvent: {
      'event.name': 'qwen-code.api_response',
      model: 'qwen3',
      input_token_count: input,
      output_token_count: 5,
      thoughts_token_count: 2,
      total_token_count: input + 7,
      ...rest,
    },
  });
const start = [
  line('1', null, 'user', said({ text: 'Why the knots?' })),
  line('2', '1', 'system', telemetry(100, { cached_content_token_count: 40 })),
  line('3', '2', 'assistant', {
    ...said(
      { text: 'pondering', thought: true },
      { functionCall: { id: 'c', name: 'read_file', args: { file_path: 'loom.ts' } } },
    ),
    usageMetadata: { promptTokenCount: 100 },
  }),
  line('4', '3', 'tool_result', said({ functionResponse: { id: 'c', response: { output: 'tension = nine' } } })),
  line('5', '4', 'assistant', said({ text: 'Too tight.' })),
];
const files = {
  '.qwen/projects/loom/chats/main.jsonl': [
    ...start,
    line('6', '5', 'user', said({ text: 'Cut it.' })),
    line('7', '6', 'system', telemetry(200)),
    line('8', '5', 'system', system('rewind', {})),
    line('9', '8', 'user', said({ text: '/compress' })),
    line('10', '9', 'system', telemetry(300, { subagent_name: 'helper' })),
    line('11', '10', 'system', system('slash_command', { phase: 'result', rawCommand: '/compress' })),
    line('12', '11', 'user', said({ text: '/etc/loom is the setting.' })),
    line('13', '12', 'system', system('custom_title', { customTitle: 'Knots', titleSource: 'manual' })),
  ],
  '.qwen/projects/loom/chats/copy.jsonl': start.map((record) => ({ ...record, forkedFrom: { sessionId: 'main' } })),
  '.qwen/projects/loom/subagents/main/agent-helper.jsonl': [
    line('1', null, 'user', said({ text: 'Count threads.' })),
    line('2', '1', 'assistant', {
      ...said({ text: 'Ninety.' }),
      usageMetadata: { promptTokenCount: 300, candidatesTokenCount: 4 },
    }),
  ],
  '.qwen/projects/loom/subagents/main/agent-helper.meta.json': JSON.stringify({
    description: 'Threads',
    persistedCliFlags: { model: 'qwen3' },
  }),
};
const firstTurn = [user('Why the knots?'), assistant('Too tight.', 'read_file')];
const sessions = [
  {
    id: 'main',
    facts: { cwd: '/work/loom', name: 'Knots' },
    messages: [...firstTurn, user('/etc/loom is the setting.')],
    details: ['tension = nine', 'pondering', '/compress'],
    paths: ['loom.ts'],
    calls: [{ model: 'qwen3', input: 100, cached: 40, output: 7, reasoning: 2 }, { input: 200 }],
  },
  { id: 'copy', facts: { parent: { id: 'main', relation: 'fork' } }, messages: firstTurn, calls: [] },
  {
    id: 'helper',
    facts: { title: 'Threads', parent: { id: 'main', relation: 'subagent' } },
    messages: [user('Count threads.'), assistant('Ninety.')],
    calls: [{ model: 'qwen3', input: 300, output: 4 }],
  },
];

for (const { name, run } of conformanceTests(qwen, { home: (home) => writeFiles(home, files), sessions }))
  test(name, run);

test.each(['QWEN_HOME', 'QWEN_RUNTIME_DIR'])(
  '%s moves its folder, and what is not known there is counted',
  async (variable) => {
    const records = [
      ...start,
      line('6', '5', 'system', system('hologram')),
      line('7', '6', 'assistant', said({ smell: 1 })),
    ];
    const read = await readFiles(qwen, { 'moved/projects/loom/chats/one.jsonl': records }, () => ({
      [variable]: '~/moved',
    }));
    expect([...read.get('one').report.unknown.keys()]).toEqual(['system/hologram', 'part/smell']);
  },
);

testEndings(qwen, {
  file: '.qwen/projects/loom/chats/one.jsonl',
  opening: start,
  failure: (error_message) =>
    line(
      '6',
      '5',
      'system',
      system('ui_telemetry', { uiEvent: { 'event.name': 'qwen-code.api_error', error_message } }),
    ),
  reply: line('7', '5', 'assistant', { ...said({ text: 'Loose.' }), gitBranch: 'knots' }),
  branch: 'knots',
});
