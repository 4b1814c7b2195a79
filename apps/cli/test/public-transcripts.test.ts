import { cpSync, existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { writeFiles } from '../../../test/scratch.js';
import { newCli } from './cli.js';

const PUBLIC = join(import.meta.dirname, '../../../../shared/transcripts/public');
const INJECTED =
  /^(<(system-reminder|command-|local-command|bash-|environment_context|user_info)|# AGENTS\.md|Caveat:|This session is being continued|\[Request interrupted)/;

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
  expect(sessions).toHaveLength(27);
  for (const { sessionId } of sessions) {
    const { messages } = await json('vrefer', sessionId);
    if (!sessionId.includes('snapshots-only'))
      expect([sessionId, messages[0].role, messages[1].role]).toEqual([sessionId, 'user', 'assistant']);
    expect(messages.filter(({ text }) => INJECTED.test(text))).toEqual([]);
  }
  for (const { kind, skippedLines, unknownRecordTypes } of (await json('confer', 'doctor')).agents)
    expect([kind, skippedLines, unknownRecordTypes]).toEqual([kind, 0, {}]);
});
