import claude from '@confer/adapter-claude';
import { conformanceTests } from '@confer/adapter-kit/testing';
import { expect, test } from 'vitest';
import { readFiles } from '../../../../test/agent-files.js';
import { user, writeFiles } from '../../../../test/scratch.js';

const talk = (text) => [
  { type: 'user', uuid: '1', parentUuid: null, cwd: '/sessions/calm-heron', message: { content: text } },
];
const ACCOUNT = 'Claude/local-agent-mode-sessions/org/account';
const files = {
  [`Library/Application Support/${ACCOUNT}/local_1.json`]: JSON.stringify({ title: 'Receipts', isArchived: true }),
  [`Library/Application Support/${ACCOUNT}/local_1/.claude/projects/heron/one.jsonl`]: talk('Sort the receipts.'),
  [`Library/Application Support/${ACCOUNT}/local_1/audit.jsonl`]: talk('No session.'),
  [`AppData/Roaming/${ACCOUNT}/agent/local_2/.claude/projects/heron/two.jsonl`]: talk('File them.'),
};
const sessions = [
  { id: 'one', facts: { title: 'Receipts', archived: true }, messages: [user('Sort the receipts.')] },
  { id: 'two', messages: [user('File them.')] },
];

for (const { name, run } of conformanceTests(claude, { home: (home) => writeFiles(home, files), sessions }))
  test(name, run);

test('a task goes on as a copy, by its path', async () => {
  const { source } = (await readFiles(claude, files)).get('one');
  expect(await claude.integrate.resumeCommand(source)).toEqual(['claude', '--resume', source.path, '--fork-session']);
});
