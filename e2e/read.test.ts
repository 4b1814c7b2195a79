import { expect, test } from 'vitest';
import { newSandbox } from './sandbox.js';

const PROMPT = 'Name the "tallest" lighthouse, 灯台 please.';
const script = {
  turns: [{ user: 'Name the', steps: [{ thinking: 'Recall the list.', text: 'The one at Jeddah.' }] }],
  fallback: 'A title',
};

test.for([
  ['claude', 'claude -p "$P"'],
  ['codex', 'codex exec --skip-git-repo-check "$P"'],
  ['opencode', 'opencode run "$P"'],
  ['pi', 'pi -p "$P"'],
  ['omp', 'omp -p "$P"'],
  ['grok', 'grok -p "$P"'],
  ['copilot', 'copilot -s -p "$P"'],
])('what %s has just written is listed, read and found', async ([kind, line], context) => {
  const { json } = newSandbox(context, script);
  const { sessions } = await json(`P='${PROMPT}'; ${line} >&2; vrefer --list --json`);
  expect(sessions).toMatchObject([{ kind, cwd: '/home/dev/work/shop' }]);
  const [read, found, doctor] = await json(
    `echo "[$(vrefer ${sessions[0].ref} --json), $(vsearch jeddah --json), $(confer doctor --json)]"`,
  );
  expect(read.messages.map(({ role, text }) => [role, text])).toEqual([
    ['user', PROMPT],
    ['assistant', 'The one at Jeddah.'],
  ]);
  expect(found.hits).toMatchObject([{ kind, matches: [{ messageIndex: 1 }] }]);
  const { unknownRecordTypes, problems } = doctor.agents.find((agent) => agent.kind === kind);
  expect([unknownRecordTypes, problems]).toEqual([{}, []]);
});
