import { expect, test } from 'vitest';
import { writeFiles } from '../test/scratch.js';
import { newSandbox } from './sandbox.js';

const READ_BRIEFING = 'cat /home/dev/.tmp/confer-briefing-*/briefing.md';

/**
 * Opens an agent in tmux, and says yes to what it asks, such as whether to trust the folder, until the model has
 * been sent the wanted text.
 */
const OPEN = `
tmux -u new -d -x 400 -y 50 "cd ~; confer continue --latest --with $1; sleep 600"
for _ in $(seq 30); do
  sleep 2
  if grep -qs "$2" /mnt/run/requests.jsonl; then sleep 4; exit 0; fi
  screen=$(tmux capture-pane -p)
  if [ -z "$pasted" ] && grep -q 'paste this one' <<<"$screen"; then
    pasted=$(grep '^Continue "' <<<"$screen")
    tmux send-keys y Enter
    sleep 10
    if tmux capture-pane -p | grep -qi 'initialize'; then tmux send-keys n; else tmux send-keys Enter; fi
    sleep 3
    tmux send-keys -l "$pasted"
    sleep 1
  fi
  if grep -q 'Setup step' <<<"$screen"; then tmux send-keys Escape; continue; fi
  if grep -q '❯ No, exit' <<<"$screen"; then tmux send-keys Down; fi
  if grep -qi 'press y\\|(y/n)' <<<"$screen"; then tmux send-keys y; fi
  tmux send-keys Enter
done
tmux capture-pane -p >&2
exit 1`;

function withLimitedClaude(context, steps) {
  const write = { name: 'Write', input: { file_path: '/home/dev/work/shop/bucket.js', content: 'export {};\n' } };
  const turns = [
    { user: 'First read the whole briefing', steps },
    { user: 'Add rate limits', steps: [{ text: 'I will use a token bucket.', tools: [write] }, { text: 'Written.' }] },
    { user: 'Never use Redis', steps: [{ status: 429, error: 'You have hit your usage limit.' }] },
  ];
  const sandbox = newSandbox(context, { turns, fallback: 'A title' });
  writeFiles(sandbox.home, { 'open.sh': OPEN, '.continue/.onboarding_complete': '' });
  const limited = `git init -q .
    claude -p --permission-mode acceptEdits 'Add rate limits to the checkout' >&2
    CLAUDE_CODE_MAX_RETRIES=0 claude -p --continue 'Never use Redis for it' >&2 || true`;
  return { ...sandbox, limited };
}

test('claude ends on a 429, and codex receives the goal, the last turns and the changed files', async (context) => {
  const steps = [{ tools: [{ name: 'exec_command', input: { cmd: READ_BRIEFING } }] }, { text: 'Going on.' }];
  const { shell, json, requests, limited } = withLimitedClaude(context, steps);
  const model = `sed -i '1i model = "gpt-5.5"' ~/.codex/config.toml`;
  const { exitCode, stderr } = await shell(`${limited}; ${model}; bash ~/open.sh codex 'Why it stopped'`);
  expect(exitCode, stderr).toBe(0);

  const sent = JSON.stringify(requests().findLast(({ body }) => JSON.stringify(body).includes('Why it stopped')).body);
  expect(sent).toMatch(/The goal.{1,40}Add rate limits to the checkout/);
  expect(sent).toMatch(/The last turns.*I will use a token bucket.*Never use Redis for it/);
  expect(sent).toMatch(/Files that it changed\\n- bucket\.js.*\?\? bucket\.js.*claude hit a usage limit/);
  const { session, continuedFrom } = await json('vself --latest --json');
  expect([session.kind, session.cwd, continuedFrom.kind]).toEqual(['codex', '/home/dev/work/shop', 'claude']);
});

// droid is left out: its interactive screen wants a sign-in, which the mock cannot give.
const TARGETS = { continue: 'cn' };
for (const kind of 'claude opencode pi omp grok copilot gemini qwen cline kilo goose crush kimi'.split(' ')) {
  TARGETS[kind] = kind;
}

test.for(Object.keys(TARGETS))('%s opens with the prompt that names the briefing', async (kind, context) => {
  const { shell, json, limited } = withLimitedClaude(context, [{ text: 'Going on.' }]);
  context.skip((await shell(`command -v ${TARGETS[kind]}`)).failed, `${kind} is not in AGENTS_DIR`);
  const { exitCode, stderr } = await shell(`${limited}; bash ~/open.sh ${kind} 'First read the whole briefing'`);
  expect(exitCode, stderr).toBe(0);
  const { session, continuedFrom } = await json('vself --latest --json');
  expect([session.kind, continuedFrom?.kind]).toEqual([kind, 'claude']);
});
