import { expect, test } from 'vitest';
import { newSandbox } from './sandbox.js';
import { edit, REPOSITORY, shell, turn } from './steps.js';

const heredoc = (command, text) => `${command} <<'END_OF_TEXT'\n${text}\nEND_OF_TEXT`;
const PLAN = "# Plan\n\n## Steps\n\n1. Write the limiter, in `limiter.txt`; it's $20 & no more";
const CHECK = "--check 'grep twenty limiter.txt'";

test('a plan with headings, a rate-limited executor, a failed check and a review end in a merge', async (context) => {
  const {
    json,
    shell: run,
    requests,
  } = newSandbox(context, {
    turns: [
      turn('add rate limiting', shell('claude', heredoc('vflow dispatch', PLAN))),
      {
        user: 'Write the limiter',
        steps: [
          { text: 'I begin with ten.', tools: [shell('claude', 'echo ten > limiter.txt')] },
          { status: 429, error: 'Rate limit exceeded' },
        ],
      },
      turn('The workflow was resumed', shell('codex', heredoc('vtell --report', '# Report\nFirst try'))),
      turn(
        'The check failed',
        edit('codex', 'limiter.txt', 'twenty'),
        shell('codex', heredoc('vtell --report', '# Report\nSecond try')),
      ),
      turn(
        'Second try',
        shell('claude', 'git diff HEAD^ HEAD'),
        shell('claude', heredoc('vflow accept', '## Verdict\nLooks right')),
      ),
      turn('Looks right', shell('claude', heredoc('vflow finish', '# Done\nLimited to twenty'))),
    ],
  });
  // Otherwise claude tries again for minutes.
  const blocked = await json(`${REPOSITORY}; export CLAUDE_CODE_MAX_RETRIES=0
    vspawn --plan-execute --review --agent claude --worktree ${CHECK} --wait --json 'add rate limiting' || true`);
  expect(blocked).toMatchObject({ run: { state: 'blocked' }, executor: { limited: true, state: 'waiting' } });
  expect(blocked.next.command).toMatch(/--exec-agent codex$/);

  const { run: done } = await json(`${blocked.next.command} --exec-model gpt-5.5 --wait --json`);
  expect(done).toMatchObject({
    state: 'completed',
    round: 2,
    check: { status: 'passed' },
    review: { commit: done.commit },
  });
  const { handoffs } = await json('vflow log');
  expect(handoffs[0].text).toBe(PLAN);
  expect(handoffs.map(({ action }) => action).join(' ')).toBe(
    'dispatch block resume report fail dispatch report pass accept finish',
  );
  const sent = requests().map(({ body }) => JSON.stringify(body));
  expect(sent.find((body) => body.includes('The workflow was resumed'))).toContain('I begin with ten.');
  expect(sent.some((body) => body.includes('+twenty'))).toBe(true);

  const { stdout } = await run(
    'vflow merge >&2; vflow clean --yes >&2; cat limiter.txt; git branch --list "confer/*"; ls ..',
  );
  expect(stdout).toBe('twenty\nshop');
});

test('real claude is the planner from its own session', async (context) => {
  const commands = [
    `vspawn --plan-execute --plan-agent self --exec-agent codex --exec-model gpt-5.5 --worktree ${CHECK} 'Limit requests'`,
    heredoc('vflow dispatch', PLAN),
    'vflow wait',
    heredoc('vflow finish', '# Done\nLimited'),
    'vflow merge',
  ];
  const { json, shell: run } = newSandbox(context, {
    turns: [
      turn('have codex do it', ...commands.map((command) => shell('claude', command))),
      turn(
        'Write the limiter',
        edit('codex', 'limiter.txt', 'twenty'),
        shell('codex', heredoc('vtell --report', 'Written')),
      ),
    ],
  });
  const own = await json(`${REPOSITORY}
    claude -p 'have codex do it' --output-format json --allowedTools 'Bash(vspawn:*)' 'Bash(vflow:*)' < /dev/null`);
  expect(own.permission_denials).toEqual([]);
  const { run: done } = await json('vflow status');
  expect(done).toMatchObject({ state: 'completed', plannerId: own.session_id, ownerId: own.session_id });
  expect((await json('vstat --json')).sessions).toMatchObject([{ kind: 'codex' }]);
  expect((await run('cat limiter.txt')).stdout).toBe('twenty');
});

test.for(['claude', 'codex', 'opencode', 'grok', 'pi', 'omp'])(
  '%s hands off a plan with headings in a heredoc',
  async (kind, context) => {
    const { json } = newSandbox(context, { turns: [turn('only plan', shell(kind, heredoc('vflow block', PLAN)))] });
    const { run } = await json(`vspawn --plan-execute --agent ${kind} --wait --json 'only plan' || true`);
    expect(run.summary).toBe(PLAN);
  },
);

const ACT = { action: 'block', text: PLAN };
const MCP_CALLS = {
  claude: [{ name: 'mcp__confer__workflow_act', input: ACT }],
  codex: [shell('codex', 'sleep 5'), { namespace: 'mcp__confer', name: 'workflow_act', input: ACT }],
  opencode: [{ name: 'confer_workflow_act', input: ACT }],
  grok: [shell('grok', 'sleep 8'), { name: 'use_tool', input: { tool_name: 'confer__workflow_act', tool_input: ACT } }],
};

test.for(Object.keys(MCP_CALLS))(
  'after confer setup, a member that is %s may move with the MCP tool',
  async (kind, context) => {
    const { json } = newSandbox(context, { turns: [turn('only plan', ...MCP_CALLS[kind])] });
    const model = kind === 'codex' ? '--model gpt-5.5' : '';
    await json(
      `confer setup --yes --agent ${kind} >&2; vspawn --plan-execute --agent ${kind} ${model} --wait --json 'only plan' || true`,
    );
    expect((await json('vflow log')).handoffs).toMatchObject([{ role: 'planner', action: 'block', text: PLAN }]);
  },
);

test("in codex's sandbox, vspawn and --ask name the MCP tool that works", async (context) => {
  const ask = 'vrefer $CODEX_THREAD_ID --ask why --timeout 5';
  const { shell: run, requests } = newSandbox(context, {
    turns: [turn('try both', shell('codex', 'vspawn help < /dev/null'), shell('codex', ask))],
  });
  await run("codex exec --skip-git-repo-check -s workspace-write -c allow_login_shell=false -m gpt-5.5 'try both'");
  expect(JSON.stringify(requests().at(-1).body)).toMatch(/MCP tool workflow_spawn.*MCP tool sessions_ask/);
});
