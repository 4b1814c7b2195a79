import { conformanceTests } from '@confer/adapter-kit/testing';
import vscodeCopilot from '@confer/adapter-vscode-copilot';
import { expect, test } from 'vitest';
import { readFiles } from '../../../../test/agent-files.js';
import { assistant, user, writeFiles } from '../../../../test/scratch.js';

const request = (requestId, text, response, rest) => ({
  requestId,
  timestamp: 1772359200000,
  message: { text },
  response,
  ...rest,
});
const shown = [
  { value: 'See ' },
  { kind: 'inlineReference', inlineReference: { path: '/work/loom/loom.ts' } },
  { value: ' first.' },
  { kind: 'toolInvocationSerialized', toolId: 'copilot_replaceString', invocationMessage: { value: 'Replacing' } },
  { value: '\n```\n' },
  { kind: 'codeblockUri' },
  { kind: 'textEditGroup', uri: { path: '/work/loom/loom.ts' } },
  { value: '\n```\n' },
  { value: 'Done.' },
];
const rounds = {
  toolCallRounds: [
    { response: 'Looking.', toolCalls: [{ id: 'c', name: 'read_file', arguments: '{"filePath":"warp.ts"}' }] },
    { response: 'Too tight.' },
  ],
  toolCallResults: { c: { content: [{ value: { node: { children: [{ text: 'tension = ' }, { text: 'nine' }] } } }] } },
};
const event = (type, data) => ({ type, data, timestamp: '2026-03-01T10:00:00.000Z' });
const STORAGE = '.config/Code/User/workspaceStorage/0a1b';
const files = {
  [`${STORAGE}/workspace.json`]: JSON.stringify({ folder: 'vscode-remote://ssh-remote%2Bbox/work/caf%C3%A9' }),
  [`${STORAGE}/chatSessions/log.jsonl`]: [
    { kind: 0, v: { creationDate: 1772359200000, requests: [] } },
    { kind: 2, k: ['requests'], v: [request('a', 'Why the knots?', [], { modelId: 'copilot/gpt-5' })] },
    { kind: 2, k: ['requests', 0, 'response'], v: [{ kind: 'thinking', value: 'pondering' }, { value: 'Look' }] },
    { kind: 1, k: ['requests', 0, 'result'], v: { metadata: rounds } },
    { kind: 1, k: ['requests', 0, 'promptTokens'], v: 100 },
    { kind: 2, k: ['requests'], v: [request('b', 'Cut it.', [])] },
    {
      kind: 2,
      k: ['requests'],
      i: 1,
      v: [request('c', 'Undone.', [], { completionTokens: 5, shouldBeRemovedOnSend: {} })],
    },
    { kind: 1, k: ['computedTitle'], v: 'Knots' },
    { kind: 1, k: ['customTitle'], v: 'Mistake' },
    { kind: 3, k: ['customTitle'] },
  ],
  [`${STORAGE}/chatSessions/log.json`]: JSON.stringify({ requests: [request('a', 'An older copy. '.repeat(200), [])] }),
  [`${STORAGE}/GitHub.copilot-chat/transcripts/events.jsonl`]: [
    event('session.start', {}),
    event('user.message', { content: 'Spin.' }),
    event('assistant.message', { content: 'Spun.' }),
  ],
  'Library/Application Support/VSCodium/User/globalStorage/emptyWindowChatSessions/document.json': JSON.stringify({
    requests: [request('a', 'Loosen it.', shown)],
  }),
  'AppData/Roaming/Code - Insiders/User/workspaceStorage/2c/chatSessions/unused.json': JSON.stringify({ requests: [] }),
};
const sessions = [
  {
    id: 'log',
    facts: { cwd: '/work/café', title: 'Knots' },
    messages: [user('Why the knots?'), assistant('Looking.\n\nToo tight.', 'read_file')],
    details: ['pondering', 'tension = nine'],
    paths: ['warp.ts'],
    calls: [{ model: 'gpt-5', input: 100 }, { output: 5 }],
  },
  { id: 'events', facts: { cwd: '/work/café' }, messages: [user('Spin.'), assistant('Spun.')] },
  {
    id: 'document',
    facts: { cwd: undefined },
    messages: [user('Loosen it.'), assistant('See `loom.ts` first.\n\nDone.', 'copilot_replaceString')],
    paths: ['/work/loom/loom.ts'],
  },
];

for (const { name, run } of conformanceTests(vscodeCopilot, { home: (home) => writeFiles(home, files), sessions }))
  test(name, run);

test('counts changes that cannot be applied and parts that it does not know, and reads the rest', async () => {
  const log = [
    { kind: 0, v: { requests: [request('a', 'Hello.', [{ kind: 'hologram' }, { value: 'Hi.' }])] } },
    { kind: 1, k: ['__proto__', 'polluted'], v: true },
    { kind: 1, k: ['requests', 4e9], v: {} },
    { kind: 9, k: ['requests'] },
  ];
  const { messages, report } = (await readFiles(vscodeCopilot, { [`${STORAGE}/chatSessions/one.jsonl`]: log })).get(
    'one',
  );
  expect([messages.length, report.corrupt, [...report.unknown.keys()], {}.polluted]).toEqual([
    2,
    2,
    ['change/9', 'part/hologram'],
    undefined,
  ]);
});

test('reopens a chat in the editor that saved it', async () => {
  const { source } = (await readFiles(vscodeCopilot, files)).get('document');
  expect(await vscodeCopilot.integrate.resumeCommand(source)).toEqual(['codium', '.']);
});

test.for([
  ['file:///work/loom/all.code-workspace', '/work/loom'],
  ['file:///c%3A/work/loom/all.code-workspace', 'c:\\work\\loom'],
  ['file://files/team/loom/all.code-workspace', '\\\\files\\team\\loom'],
])('a window on %s has its chats in %s, on any platform', async ([workspace, cwd]) => {
  const read = await readFiles(vscodeCopilot, {
    ...files,
    [`${STORAGE}/workspace.json`]: JSON.stringify({ workspace }),
  });
  expect(read.get('log').facts.cwd).toBe(cwd);
});
