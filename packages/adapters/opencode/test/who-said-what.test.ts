import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { readHome } from '@confer/adapter-kit/testing';
import opencode from '@confer/adapter-opencode';
import { openDatabase } from '@confer/sqlite';
import { expect, test } from 'vitest';
import { dialogue, scratchFolder, writeFiles } from '../../../../test/scratch.js';

const DATA = '.local/share/opencode';

const asks = (text) => ['user', { text }];
const replies = (...content) => ['assistant', { content }];
const answers = (text) => replies({ type: 'text', text });
const uses = (name, state) => replies({ type: 'tool', name, state });

/** Saves one session, with a message each second. `padding` makes the file larger. */
function saveDatabase(home, name, messages, { padding = 0, updated = 0 } = {}) {
  mkdirSync(join(home, DATA), { recursive: true });
  const database = openDatabase(join(home, DATA, name));
  database.exec(`CREATE TABLE session (id, time_updated); INSERT INTO session VALUES ('ses_1', ${updated});
    CREATE TABLE padding AS SELECT zeroblob(${padding});
    CREATE TABLE session_message (id, session_id, type, seq, time_created, time_updated, data);`);
  for (const [at, [type, data]] of messages.entries()) {
    const row = [`msg_${at}`, type, at, (at + 1) * 1000, JSON.stringify(data)];
    database.run("INSERT INTO session_message VALUES (?, 'ses_1', ?, ?, ?, 0, ?)", row);
  }
  database.close();
  return home;
}

function saveFiles(home, prompts) {
  const files = { 'session/p/ses_1.json': JSON.stringify({ id: 'ses_1', time: { updated: prompts.length * 1000 } }) };
  for (const [at, text] of prompts.entries()) {
    files[`message/ses_1/msg_${at}.json`] = JSON.stringify({ role: 'user' });
    files[`part/msg_${at}/prt_0.json`] = JSON.stringify({ type: 'text', text });
  }
  writeFiles(join(home, DATA, 'storage'), files);
  return home;
}

const readIn = async (home) => (await readHome(opencode, { home, env: {} }, { details: true })).get('ses_1');
const read = (...messages) => readIn(saveDatabase(scratchFolder(), 'opencode.db', messages));

test('answers to questions, and the reason for refusing a tool, are the user’s', async () => {
  const refusal =
    'The user rejected permission to use this specific tool call with the following feedback: not the silk';
  const session = await read(
    uses('question', { status: 'completed', metadata: { answers: [['Wool', 'Flax'], ['as wide as the door']] } }),
    uses('bash', { status: 'error', error: `Error: ${refusal}` }),
    uses('edit', { status: 'error', error: { message: refusal } }),
    uses('read', { status: 'completed', output: refusal, metadata: { answers: [['no']] } }),
  );
  expect(dialogue(session).filter((line) => line.startsWith('user'))).toEqual([
    'user: Wool\nFlax\nas wide as the door',
    'user: not the silk',
    'user: not the silk',
  ]);
});

test.each([
  '<system-reminder>\nRows remain.\n</system-reminder>',
  '<system-reminder>\nA task ended.\n</system-reminder>\n<!-- OMO_INTERNAL_INITIATOR -->',
  '[SYSTEM DIRECTIVE: CONTINUE]\nRows remain.',
])('a plugin’s prompt is a detail, and names nothing: %j', async (text) => {
  const session = await read(asks(text), asks('Weave.'));
  expect([dialogue(session), session.facts.firstPrompt]).toEqual([['user: Weave.'], 'Weave.']);
  expect(session.messages[0].details).toMatchObject([{ type: 'context', text }]);
});

test.each([
  ['[search-mode]\nLook hard.\n\n---\n\nFind it.\n\n---\n\nPlease.', 'Find it.\n\n---\n\nPlease.'],
  ['<ultrawork-mode>\nA\n\n---\n\nB\n</ultrawork-mode>\n\n---\n\nFind it.', 'Find it.'],
  [
    '<auto-slash-command>\n# /dye Command\n\n**User Arguments**: deep red\n\n**Scope**: user\nBoil.\n</auto-slash-command>',
    '/dye deep red',
  ],
  ['What is <system-reminder>x</system-reminder>?', 'What is <system-reminder>x</system-reminder>?'],
  ['<system-reminder> is never closed', '<system-reminder> is never closed'],
])('keeps the typed words of %j', async (stored, typed) => {
  expect(dialogue(await read(asks(stored)))).toEqual([`user: ${typed}`]);
});

test('knows the rows of version 2, and reports an unknown part', async () => {
  const session = await read(
    ['shell', { command: 'ls', output: { output: 'shuttle' } }],
    ['skill', { text: 'Warp first.' }],
    ['location-switched', {}],
    replies({ type: 'hologram' }, { type: 'text', text: 'Ready.' }),
    ['idle', {}],
  );
  expect(session.messages[0].details.map(({ text }) => text)).toEqual(['!ls\nshuttle', 'Warp first.']);
  expect([...session.report.unknown.keys()]).toEqual(['part/hologram']);
});

test('of two databases, the copy that went on counts, even if the other is larger and was renamed since', async () => {
  const home = saveDatabase(scratchFolder(), 'opencode.db', [asks('One.')], { padding: 99_000, updated: 9000 });
  saveDatabase(home, 'opencode-dev.db', [asks('One.'), answers('Two.')]);
  expect(dialogue(await readIn(home))).toEqual(['user: One.', 'assistant: Two.']);
});

test('JSON files count where their migration is incomplete, but not where the database went on', async () => {
  const incomplete = saveDatabase(saveFiles(scratchFolder(), ['One.', 'Two.']), 'opencode.db', [asks('One.')]);
  expect(dialogue(await readIn(incomplete))).toEqual(['user: One.\n\nTwo.']);

  const rewritten = saveDatabase(saveFiles(scratchFolder(), ['One.', 'Two.']), 'opencode.db', [asks('Anew.')]);
  const database = openDatabase(join(rewritten, DATA, 'opencode.db'));
  database.exec('UPDATE session_message SET time_created = 9000');
  database.close();
  expect(dialogue(await readIn(rewritten))).toEqual(['user: Anew.']);
});

test('finds a session in the oldest layout, with a store for each project', async () => {
  const home = scratchFolder();
  writeFiles(join(home, DATA, 'project/global/storage/session'), {
    'info/ses_1.json': JSON.stringify({ id: 'ses_1', title: 'Looms' }),
    'message/ses_1/msg_0.json': JSON.stringify({ role: 'user', parts: [{ type: 'text', text: 'Weave.' }] }),
    'message/ses_1/msg_1.json': JSON.stringify({ role: 'assistant', path: { cwd: '/work/loom' } }),
    'part/ses_1/msg_1/prt_0.json': JSON.stringify({ type: 'text', text: 'Woven.' }),
  });
  const session = await readIn(home);
  expect([dialogue(session), session.facts.cwd]).toEqual([['user: Weave.', 'assistant: Woven.'], '/work/loom']);
});
