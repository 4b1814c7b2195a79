import { createHash } from 'node:crypto';
import { join } from 'node:path';
import cursor from '@confer/adapter-cursor';
import { conformanceTests, readHome } from '@confer/adapter-kit/testing';
import { expect, test } from 'vitest';
import { writeDatabase } from '../../../../test/agent-files.js';
import { assistant, scratchFolder, user, writeFiles } from '../../../../test/scratch.js';

const query = (text) => `<user_query>\n${text}\n</user_query>`;
const hashOf = (message) => createHash('sha256').update(JSON.stringify(message)).digest('hex');
const goOn = { role: 'user', content: query('Go on.') };
const context = [
  { role: 'system', content: 'You are an agent.' },
  { role: 'user', content: '<user_info>\nWorkspace Path: /work/loom\n</user_info>' },
  goOn,
  {
    role: 'assistant',
    content: [
      { type: 'reasoning', text: 'pondering' },
      { type: 'tool-call', toolCallId: 'c', toolName: 'Read', args: { path: 'loom.ts' } },
    ],
  },
  { role: 'tool', content: [{ type: 'tool-result', toolCallId: 'c', result: 'tension = nine' }] },
  goOn,
  { role: 'assistant', content: 'Too tight.' },
];
const meta = { name: 'Knots', createdAt: 1772359200000, latestRootBlobId: 'root' };
const store = {
  meta: [{ key: '0', value: Buffer.from(JSON.stringify(meta)).toString('hex') }],
  blobs: [
    ...[...new Set(context)].map((message) => ({ id: hashOf(message), data: Buffer.from(JSON.stringify(message)) })),
    { id: 'root', data: Buffer.from(`${context.map((message) => `0a20${hashOf(message)}`).join('')}4a00`, 'hex') },
  ],
};

const tool = {
  name: 'read_file_v2',
  params: '{"targetFile":"warp.ts"}',
  status: 'completed',
  result: '{"contents":"ninety threads"}',
};
const editor = {
  composerHeaders: [
    {
      composerId: 'editor',
      workspaceId: '0a',
      lastUpdatedAt: 1772359200000,
      isArchived: 1,
      value: { name: 'Threads' },
    },
  ],
  cursorDiskKV: [
    {
      key: 'composerData:editor',
      value: {
        modelConfig: { modelName: 'gpt-5' },
        fullConversationHeadersOnly: [{ bubbleId: 'z' }, { bubbleId: 'y' }, { bubbleId: 'x' }],
      },
    },
    {
      key: 'bubbleId:editor:x',
      value: { type: 2, text: 'Ninety.', tokenCount: { inputTokens: 100, outputTokens: 5 } },
    },
    {
      key: 'bubbleId:editor:y',
      value: { type: 2, toolFormerData: tool, tokenCount: { inputTokens: 0, outputTokens: 0 } },
    },
    { key: 'bubbleId:editor:z', value: { type: 1, text: 'How many?' } },
    { key: 'composerData:early', value: { name: 'Early', conversation: [{ type: 1, text: 'Hello.' }] } },
    { key: 'composerData:exported', value: { fullConversationHeadersOnly: [] } },
  ],
};

const line = (role, ...content) => ({ role, message: { content } });
const text = (value) => ({ type: 'text', text: value });
const TRANSCRIPTS = '.cursor/projects/work-loom/agent-transcripts';
const files = {
  '.config/Cursor/User/workspaceStorage/0a/workspace.json': JSON.stringify({ folder: 'file:///work/loom' }),
  [`${TRANSCRIPTS}/editor/editor.jsonl`]: [{ type: 'turn_ended' }],
  [`${TRANSCRIPTS}/cli/cli.jsonl`]: [line('user', text('A lesser copy.'))],
  [`${TRANSCRIPTS}/exported/exported.jsonl`]: [
    line('user', text(`<attached_files>a list</attached_files>\n${query('Spin.')}`)),
    line('assistant', text('[REDACTED]'), { type: 'tool_use', name: 'Write', input: { path: 'yarn.ts' } }),
    line('assistant', text('Spun.\n\n[REDACTED]')),
    { type: 'turn_ended', status: 'success' },
  ],
  [`${TRANSCRIPTS}/exported/subagents/helper.jsonl`]: [line('user', text('Count.'))],
  [`${TRANSCRIPTS}/plain.txt`]: `user:\n${query('Dye it.')}\n\nassistant:\n[Thinking] which colour\n[Tool call] Read\n  path: dye.ts\n\n[Tool result] Read\n\nassistant:\nDyed.\n\nIndigo.\n`,
};

function home(folder) {
  writeFiles(folder, files);
  writeDatabase(join(folder, '.cursor/chats/0a1b/cli/store.db'), store);
  writeDatabase(join(folder, '.config/Cursor/User/globalStorage/state.vscdb'), editor);
}

const sessions = [
  {
    id: 'cli',
    facts: { cwd: '/work/loom', title: 'Knots', firstPrompt: 'Go on.', createdAt: '2026-03-01T10:00:00.000Z' },
    messages: [user('Go on.'), assistant('', 'Read'), user('Go on.'), assistant('Too tight.')],
    details: ['pondering', 'tension = nine'],
    paths: ['loom.ts'],
  },
  {
    id: 'editor',
    facts: { cwd: '/work/loom', title: 'Threads', archived: true, updatedAt: '2026-03-01T10:00:00.000Z' },
    messages: [user('How many?'), assistant('Ninety.', 'read_file_v2')],
    details: ['ninety threads'],
    paths: ['warp.ts'],
    calls: [{ model: 'gpt-5', input: 100, output: 5 }],
  },
  { id: 'early', facts: { title: 'Early' }, messages: [user('Hello.')] },
  { id: 'exported', messages: [user('Spin.'), assistant('Spun.', 'Write')], details: ['a list'], paths: ['yarn.ts'] },
  { id: 'helper', facts: { parent: { id: 'exported', relation: 'subagent' } }, messages: [user('Count.')] },
  {
    id: 'plain',
    messages: [user('Dye it.'), assistant('Dyed.\n\nIndigo.', 'Read')],
    details: ['which colour'],
    paths: ['dye.ts'],
  },
];

for (const { name, run } of conformanceTests(cursor, { home, sessions })) test(name, run);

test('says what it does not recognise, and reads the rest', async () => {
  const host = { home: scratchFolder(), env: {} };
  writeFiles(host.home, {
    [`${TRANSCRIPTS}/one/one.jsonl`]: [line('user', text('Hello.'), { type: 'hologram' }), { type: 'weather' }],
  });
  writeDatabase(join(host.home, '.cursor/chats/0a1b/two/store.db'), { novel: [{ id: 1 }] });
  const read = await readHome(cursor, host);
  expect([...read.get('one').report.unknown.keys()]).toEqual(['block/hologram', 'weather']);
  expect(read.get('two').report.gaps).toEqual([expect.stringContaining('a schema that Confer does not know')]);
});

test('a new bubble changes the fingerprint of its own session only', async () => {
  const host = { home: scratchFolder(), env: {} };
  const database = join(host.home, 'Library/Application Support/Cursor/User/globalStorage/state.vscdb');
  const fingerprints = async () => [...(await readHome(cursor, host)).values()].map(({ source }) => source.fingerprint);
  writeDatabase(database, editor);
  const before = await fingerprints();
  writeDatabase(database, { cursorDiskKV: [{ key: 'bubbleId:editor:w', value: { type: 1, text: 'More.' } }] });
  expect((await fingerprints()).map((value, at) => value === before[at])).toEqual([false, true]);
});
