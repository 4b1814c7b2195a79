import { copyFileSync, mkdirSync, readdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { conformanceTests, readHome } from '@confer/adapter-kit/testing';
import opencode from '@confer/adapter-opencode';
import { openDatabase } from '@confer/sqlite';
import { describe, expect, test } from 'vitest';
import { assistant, scratchFolder, user, writeFiles } from '../../../../test/scratch.js';

const DATA = '.local/share/opencode';
const cwd = '/work/loom';
const text = (value, rest) => ({ type: 'text', text: value, ...rest });
const tool = (name, input, output) => ({
  type: 'tool',
  tool: name,
  callID: name,
  state: { status: 'completed', input, output },
});

// The ids run against the times, as they do once their clock wraps.
const conversation = [
  [
    'msg_9',
    { role: 'user', summary: { diffs: [] } },
    [
      text('"Why the \\"knots\\" here?"'),
      text('warp and weft', { synthetic: true }),
      { type: 'file', mime: 'image/png' },
    ],
  ],
  [
    'msg_8',
    { role: 'assistant' },
    [
      { type: 'step-start' },
      { type: 'reasoning', text: 'Check the tension.' },
      tool('read', { filePath: 'loom.ts' }, 'tension = 9'),
      text('Too tight.'),
    ],
  ],
  ['msg_7', { role: 'user' }, [{ type: 'compaction' }]],
  ['msg_6', { role: 'assistant', summary: true }, [text('Knots were explained.')]],
  ['msg_5', { role: 'user' }, [text('The following tool was executed by the user', { synthetic: true })]],
  ['msg_4', { role: 'assistant' }, [tool('bash', { command: 'ls yarn' }, 'merino')]],
  ['msg_3', { role: 'user' }, [text('Loosen it.')]],
  ['msg_2', { role: 'user' }, [text('Reverted.')]],
  ['msg_1', { role: 'assistant' }, [text('Also reverted.')]],
];

function createDatabase(path, mode = 'DELETE') {
  mkdirSync(dirname(path), { recursive: true });
  const database = openDatabase(path);
  database.exec(`PRAGMA journal_mode = ${mode};
    CREATE TABLE session (id, parent_id, directory, title, revert, time_created, time_updated, time_archived);
    CREATE TABLE message (id PRIMARY KEY, session_id, time_created, time_updated, data);
    CREATE TABLE part (id PRIMARY KEY, message_id, session_id, time_updated, data);
    CREATE TABLE session_message (id PRIMARY KEY, session_id, type, seq, time_created, time_updated, data);`);
  const insert = (table, ...values) =>
    database.run(
      `INSERT INTO ${table} VALUES (${values.map(() => '?')})`,
      values.map((value) => (value && typeof value === 'object' ? JSON.stringify(value) : value)),
    );
  insert('session', 'ses_main', null, cwd, 'Knots', { messageID: 'msg_2' }, 1000, 2000, null);
  for (const [at, [id, data, parts]] of conversation.entries()) {
    insert('message', id, 'ses_main', 1000 + at, 0, data);
    for (const [place, part] of parts.entries()) insert('part', `prt_${id}_${place}`, id, 'ses_main', 0, part);
  }
  insert('session', 'ses_new', 'ses_main', cwd, 'New session - 2026-03-01T10:00:00.000Z', null, 1000, 1000, 5000);
  const content = [
    { type: 'tool', name: 'bash', state: { status: 'completed', content: [text('spun well')] } },
    text('Spun.'),
  ];
  insert('session_message', 'b', 'ses_new', 'user', 1, 3000, 0, { text: 'Spin.' });
  insert('session_message', 'a', 'ses_new', 'assistant', 2, 4000, 0, { content });
  return database;
}

function writeHome(home) {
  createDatabase(join(home, DATA, 'opencode.db')).close();
  const json = (value) => JSON.stringify(value, null, 2);
  const files = {
    'session/p/ses_old.json': json({ id: 'ses_old', directory: cwd, title: 'Knots', revert: { messageID: 'msg_2' } }),
    'session/p/ses_main.json': json({ id: 'ses_main', title: 'Since migrated' }),
  };
  for (const [at, [id, data, parts]] of conversation.entries()) {
    files[`message/ses_old/${id}.json`] = json({ ...data, time: { created: at } });
    for (const [place, part] of parts.entries()) files[`part/${id}/prt_${place}.json`] = json(part);
  }
  writeFiles(join(home, DATA, 'storage'), files);
}

const knots = {
  facts: { cwd, title: 'Knots', archived: false },
  messages: [user('Why the "knots" here?\n[image]'), assistant('Too tight.', 'read'), user('Loosen it.')],
  details: ['warp and weft', 'Check the tension', 'tension = 9', 'Knots were explained', '!ls yarn\nmerino'],
  paths: ['loom.ts'],
};
const sessions = [
  { id: 'ses_main', ...knots },
  { id: 'ses_old', ...knots },
  {
    id: 'ses_new',
    facts: {
      title: undefined,
      firstPrompt: 'Spin.',
      archived: true,
      updatedAt: '1970-01-01T00:00:04.000Z',
      parent: { id: 'ses_main', relation: 'subagent' },
    },
    messages: [user('Spin.'), assistant('Spun.', 'bash')],
    details: ['spun well'],
  },
];

describe('conformance', () => {
  for (const { name, run } of conformanceTests(opencode, { home: writeHome, sessions })) test(name, run);
});

describe('the database', () => {
  const inData = (home, name = 'opencode.db') => join(home, DATA, name);
  const problemsIn = async (home) => (await opencode.read.list(join(home, DATA), { home, env: {} })).problems;

  test('is read while live, with what is only in its log, and a change shows in the fingerprint', async () => {
    const home = scratchFolder();
    const database = createDatabase(inData(home, 'named.db'), 'WAL');
    const read = async () => (await readHome(opencode, { home, env: { OPENCODE_DB: 'named.db' } })).get('ses_new');
    const before = await read();
    database.run(`UPDATE session_message SET data = '{"text":"Spin faster."}' WHERE id = 'b'`);
    const after = await read();
    expect([before, after].map(({ messages }) => messages[0].text)).toEqual(['Spin.', 'Spin faster.']);
    expect(after.source.fingerprint).not.toBe(before.source.fingerprint);
  });

  test.each([
    ['idle', 'PRAGMA wal_checkpoint(TRUNCATE)', ['opencode.db']],
    ['left with only its log', '', ['opencode.db', 'opencode.db-wal']],
  ])('is read when %s, and gets no new files beside it', async (_, sql, names) => {
    const [live, home] = [scratchFolder(), scratchFolder()];
    createDatabase(inData(live), 'WAL').exec(sql);
    mkdirSync(join(home, DATA), { recursive: true });
    for (const name of names) copyFileSync(inData(live, name), inData(home, name));
    expect((await readHome(opencode, { home, env: {} })).size).toBe(2);
    expect(readdirSync(join(home, DATA))).toEqual(names);
  });

  test('survives text that is not UTF-8, and counts a row that is not JSON', async () => {
    const home = scratchFolder();
    createDatabase(inData(home)).exec(
      `UPDATE session SET title = CAST(x'41ff' AS TEXT); UPDATE part SET data = '{' WHERE id = 'prt_msg_8_3'`,
    );
    const { facts, report } = (await readHome(opencode, { home, env: {} })).get('ses_main');
    expect([facts.title, report.corrupt]).toEqual(['A\ufffd', 1]);
  });

  test('is reported when locked, damaged or of an unknown schema', async () => {
    const home = scratchFolder();
    createDatabase(inData(home)).exec('BEGIN EXCLUSIVE');
    writeFileSync(inData(home, 'opencode-dev.db'), 'junk'.repeat(99));
    openDatabase(inData(home, 'opencode-next.db')).exec('CREATE TABLE threads (id)');
    expect((await problemsIn(home)).sort()).toEqual([
      expect.stringMatching(/opencode-next.db has a schema .* threads/),
      expect.stringMatching(/opencode.db is temporarily unavailable/),
      expect.stringMatching(/cannot read .*opencode-dev.db/),
    ]);
  });
});

test('the stamp of the older JSON files changes with a new message, and with a part that grows in place', async () => {
  const host = { home: scratchFolder(), env: {} };
  const root = join(host.home, DATA);
  const stamps = new Set();
  for (const [path, content] of [
    ['session/loom/ses_one.json', { id: 'ses_one' }],
    ['message/ses_one/msg_1.json', { role: 'assistant' }],
    ['part/msg_1/prt_1.json', text('Too')],
    ['part/msg_1/prt_1.json', text('Too tight.')],
  ]) {
    writeFiles(root, { [`storage/${path}`]: JSON.stringify(content) });
    stamps.add(await opencode.read.stamp(root, host)).add(await opencode.read.stamp(root, host));
  }
  expect(stamps.size).toBe(4);
});
