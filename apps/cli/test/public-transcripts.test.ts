import { cpSync, existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { writeFiles } from '../../../test/scratch.js';
import { newCli } from './cli.js';

const PUBLIC = join(import.meta.dirname, '../../../../shared/transcripts/public');
const INJECTED =
  /^(<(system-reminder|command-|local-command|bash-|environment_context|user_info)|# AGENTS\.md|Caveat:|This session is being continued|\[Request interrupted)/;

/** By session: how many messages it has, and the first two words of its first prompt. */
const EXPECTED = {
  '1.0.111-edits-interrupt': [2, 'Make the'],
  '2.0.24-pomodoro': [6, 'Build a'],
  '2.0.69-thinking': [2, 'add another'],
  '2.1.143-compaction': [4, 'Reply with'],
  '2.1.235-bookkeeping': [2, 'Reply with'],
  '64f42b5c-9da1-4e5f-9ec1-aae47ca0f4c8': [2, 'Launch 3'],
  a31559a022d9a2cb6: [2, 'Count the'],
  a5435e8f32c1127d1: [2, 'List all'],
  a8662875f7da1388c: [2, 'Find all'],
  '019a085e-04c1-7f81-a09e-9555f6a1fb40': [6, 'Build a'],
  '019e1fee-81dd-7201-9fa9-8896944f0911': [2, 'make me'],
  '019e3293-eaed-75c1-ae74-5b96bc3076f0': [2, 'Write a'],
  '019e56c6-7526-7d03-9fd0-d8067191edf9': [2, 'Reply with'],
  '019e7583-0b33-7912-a209-4c0407cfa243': [4, 'Reply with'],
  '019e7584-5201-7901-b1e7-a3f0c990c12f': [6, 'Reply with'],
  '01a011e2-21e4-71f2-a354-0495db06869c': [2, 'Create a'],
  '1.0.3-edits': [2, 'Work only'],
  '1.0.5-two-turns': [4, 'Reply with'],
  '1.0.x-chat-history': [3, 'Read hello.py'],
  '01a003a1-4348-7000-b85d-024bb7a3fd7c': [2, 'Read NOTE.txt,'],
  '01a01fba-0000-7000-a150-000000000621': [2, 'Capture the'],
  '019e5c9d-7069-73a2-8745-b2acb15548ec': [2, 'Reply with'],
  '019e5d03-9f8c-70cb-827f-ccaf24041c07': [4, 'Reply with'],
  '019e6d52-a5d5-7687-8c09-e4e69e4162c6': [4, 'Reply with'],
  'd703a1a9-1b7b-4fb1-b512-c9738b1fe617': [158, '/mode read'],
  'ffae836b-9420-4060-ac13-7745215f90ff': [96, 'alright, read'],
  '2.0.x-snapshots-only': [0, ''],
};

test('public transcripts of many agent versions read cleanly', async ({ skip }) => {
  skip(!existsSync(PUBLIC), 'the public transcripts are not beside this checkout');
  const { home, json } = newCli();
  const folders = {
    claude: '.claude/projects/p',
    codex: '.codex/sessions',
    pi: '.pi/agent/sessions/p',
    omp: '.omp/agent/sessions/p',
    grok: '.grok/sessions/p',
  };
  for (const [agent, folder] of Object.entries(folders)) {
    for (const name of readdirSync(join(PUBLIC, agent))) {
      const source = join(PUBLIC, agent, name);
      if (name.endsWith('.jsonl')) writeFiles(home, { [`${folder}/${name}`]: readFileSync(source) });
      else cpSync(source, join(home, folder, agent === 'claude' ? '' : name), { recursive: true });
    }
  }
  const { sessions } = await json('vrefer', '--list', '--subagents');
  const found = {};
  for (const { sessionId } of sessions) {
    const { messages } = await json('vrefer', sessionId);
    const prompt = messages[0]?.role === 'user' ? messages[0].text : '';
    found[sessionId] = [messages.length, prompt.split(/\s+/, 2).join(' ')];
    expect(messages.filter(({ text }) => INJECTED.test(text))).toEqual([]);
  }
  expect(found).toEqual(EXPECTED);

  const reports = (await json('confer', 'doctor')).agents.filter((report) => report.sessions > 0);
  const counts = Object.fromEntries(reports.map((report) => [report.kind, report.sessions]));
  expect(counts).toEqual({ claude: 10, codex: 7, pi: 5, omp: 2, grok: 3 });
  for (const { kind, unreadable, skippedLines, unknownRecordTypes } of reports) {
    expect([kind, unreadable, skippedLines, unknownRecordTypes]).toEqual([kind, 0, 0, {}]);
  }
  expect(reports.flatMap((report) => report.problems)).toEqual([expect.stringContaining('updates.jsonl is missing')]);
});
