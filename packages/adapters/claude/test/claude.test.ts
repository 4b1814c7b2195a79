import claude from '@confer/adapter-claude';
import { conformanceTests, readHome } from '@confer/adapter-kit/testing';
import { describe, expect, test } from 'vitest';
import { assistant, jsonl, scratchFolder, user, writeFiles } from '../../../../test/scratch.js';
import { chain, cwd, PROJECT, replies, returns, says, uses } from './records.js';

const boundary = (logicalParentUuid) => ({
  type: 'system',
  subtype: 'compact_boundary',
  parentUuid: null,
  logicalParentUuid,
});

const files = {
  [`${PROJECT}/tools.jsonl`]: chain(
    { loose: { type: 'summary', summary: 'Of another session', leafUuid: 'elsewhere' } },
    says([
      { type: 'text', text: '<ide_opened_file>kettle.ts</ide_opened_file>' },
      { type: 'image' },
      { type: 'text', text: 'Why is it\u2028cold?' },
    ]),
    replies('m1', { type: 'thinking', thinking: 'Suspect the thermostat.' }),
    replies('m1', 'Looking.'),
    replies('m1', 'Looking.'),
    replies('m1', uses('c1', 'Read', { file_path: `${cwd}/kettle.ts` }), { uuid: 'first-call' }),
    replies('m1', uses('c2', 'Bash', { command: 'make brew' }), { uuid: 'second-call' }),
    returns('c2', '<persisted-output>\nFull output saved to: /old/home/tools/tool-results/big.txt\n\nPreview', {
      parentUuid: 'second-call',
    }),
    returns('c1', [{ type: 'text', text: 'const degrees = 60' }], { parentUuid: 'first-call' }),
    { type: 'attachment', attachment: { type: 'queued_command', prompt: 'check the fuse too', source_uuid: 'q1' } },
    {
      type: 'attachment',
      attachment: { type: 'queued_command', prompt: 'job ended', commandMode: 'task-notification' },
    },
    replies('m2', 'API Error: overloaded', { isApiErrorMessage: true }),
    replies('m3', 'It stops at 60 degrees.'),
    says('<command-name>/model</command-name>'),
    says('<bash-input>ls teapots</bash-input>'),
    says([{ type: 'text', text: '[Request interrupted by user]' }]),
    says(
      '<command-message>notes</command-message>\n<command-name>/notes</command-name>\n<command-args>1.2</command-args>',
    ),
    says('Use the house template.', { isMeta: true }),
    { loose: { type: 'ai-title', aiTitle: 'Cold kettle' } },
  ),
  [`${PROJECT}/tools/tool-results/big.txt`]: 'the whole brewing log',
  [`${PROJECT}/tools/subagents/agent-a1.jsonl`]: chain(
    says('Count the cups.', { isSidechain: true, sessionId: 'tools' }),
    replies('m1', 'Seven.', { isSidechain: true }),
  ),
  [`${PROJECT}/tools/subagents/agent-a1.meta.json`]: '{"description": "cup count"}',
  [`${PROJECT}/agent-old.jsonl`]: chain(says('Warm up.', { isSidechain: true, sessionId: 'tools' })),
  [`${PROJECT}/rewound.jsonl`]: chain(
    says('Pick a supplier.'),
    replies('m1', 'Assam or Darjeeling?', { uuid: 'question' }),
    says('Assam.'),
    replies('m2', 'Ordering Assam.'),
    { loose: { type: 'custom-title', customTitle: 'Draft' } },
    says('Darjeeling.', { parentUuid: 'question' }),
    replies('m3', 'Ordering Darjeeling.', { uuid: 'ordered' }),
    says('An aside of a sub-agent.', { isSidechain: true, parentUuid: null }),
    boundary('ordered'),
    says('The supplier was settled.', { isCompactSummary: true }),
    says('Pick a supplier.', { uuid: 'u0' }),
    replies('m1', 'Assam or Darjeeling?', { uuid: 'question' }),
    says('How much?'),
    { loose: { type: 'custom-title', customTitle: 'Suppliers of the spring' } },
  ),
  [`${PROJECT}/forked.jsonl`]: chain(
    says('Pick a supplier.'),
    replies('m1', 'Which?', { requestSessionId: 'rewound' }),
  ),
  [`${PROJECT}/branched.jsonl`]: chain(
    { loose: { type: 'summary', summary: 'Of this session', leafUuid: 'u1' } },
    says('Pick a supplier.', { forkedFrom: { sessionId: 'rewound' } }),
    replies('m1', 'Which?'),
    says('Taken back.'),
    replies('m2', 'This too.'),
    { loose: { type: 'last-prompt', rewound: true, leafUuid: 'u2' } },
  ),
};

const sessions = [
  {
    id: 'tools',
    facts: {
      cwd,
      title: 'Cold kettle',
      name: undefined,
      createdAt: '2026-03-01T10:00:11.000Z',
      updatedAt: '2026-03-01T10:00:27.000Z',
    },
    messages: [
      user('[image]\nWhy is it\u2028cold?'),
      assistant('Looking.', 'Read', 'Bash'),
      user('check the fuse too'),
      assistant('It stops at 60 degrees.'),
      user('/notes 1.2'),
    ],
    details: [
      'Suspect the thermostat',
      'make brew',
      'the whole brewing log',
      'const degrees',
      '!ls teapots',
      'house template',
    ],
    paths: [`${cwd}/kettle.ts`],
  },
  {
    id: 'a1',
    facts: { title: 'cup count', parent: { id: 'tools', relation: 'subagent' } },
    messages: [user('Count the cups.'), assistant('Seven.')],
  },
  { id: 'old', facts: { parent: { id: 'tools', relation: 'subagent' } }, messages: [user('Warm up.')] },
  {
    id: 'rewound',
    facts: { name: 'Suppliers of the spring', firstPrompt: 'Pick a supplier.', parent: undefined },
    messages: [
      user('Pick a supplier.'),
      assistant('Assam or Darjeeling?'),
      user('Darjeeling.'),
      assistant('Ordering Darjeeling.'),
      user('How much?'),
    ],
    details: ['The supplier was settled', 'An aside'],
  },
  {
    id: 'forked',
    facts: { parent: { id: 'rewound', relation: 'fork' } },
    messages: [user('Pick a supplier.'), assistant('Which?')],
  },
  {
    id: 'branched',
    facts: { title: 'Of this session', parent: { id: 'rewound', relation: 'fork' } },
    messages: [user('Pick a supplier.'), assistant('Which?')],
  },
];

describe('conformance', () => {
  for (const { name, run } of conformanceTests(claude, { home: (home) => writeFiles(home, files), sessions }))
    test(name, run);
});

test('CLAUDE_CONFIG_DIR moves the store', async () => {
  const home = writeFiles(scratchFolder(), { ...files, 'other/projects/p/moved.jsonl': chain(says('Hello.')) });
  expect([...(await readHome(claude, { home, env: { CLAUDE_CONFIG_DIR: '~/other' } })).keys()]).toEqual(['moved']);
});

test('a corrupt line in the chain costs only itself, also where it began a rewind', async () => {
  const records = chain(
    says('one'),
    replies('m1', 'two'),
    says('abandoned'),
    says('lost', { parentUuid: 'u1' }),
    replies('m2', 'three'),
    { type: 'novelty' },
  );
  const home = writeFiles(scratchFolder(), { [`${PROJECT}/s.jsonl`]: jsonl(records).replace('"lost"}', '"lo') });
  const { messages, report } = (await readHome(claude, { home, env: {} })).get('s');
  expect(messages.map(({ text }) => text)).toEqual(['one', 'two\n\nthree']);
  expect(report).toMatchObject({ corrupt: 1, unknown: new Map([['novelty', 1]]), settings: { model: 'opus' } });
});

test('a saved output is looked for only in the folder of its session', async () => {
  const pointer = '<persisted-output>\nsaved to: /x/tool-results/../../../secret.txt\n';
  const records = chain(replies('m1', uses('c1', 'Bash', {})), returns('c1', pointer));
  const home = writeFiles(scratchFolder(), {
    [`${PROJECT}/s.jsonl`]: records,
    '.claude/projects/secret.txt': 'private',
  });
  const [message] = (await readHome(claude, { home, env: {} }, { details: true })).get('s').messages;
  expect(message.details.at(-1).text).toBe(pointer);
});
