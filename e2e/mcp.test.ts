import { expect, test } from 'vitest';
import { newSandbox } from './sandbox.js';

const SESSION = {
  subscriber_url: 'http://127.0.0.1:4000',
  np_type: 'BPP',
  domain: 'retail',
  version: '1.1.0',
  usecase: 'order',
};
const agents = {
  claude: {
    add: 'claude mcp add -s user confer -- confer mcp',
    ask: (prompt) => `claude -p '${prompt}' --allowedTools mcp__confer`,
    tool: (name, input) => ({ name: `mcp__confer__${name}`, input }),
  },
  codex: {
    add: `codex mcp add confer -- confer mcp`,
    ask: (prompt) => `codex exec --skip-git-repo-check -m gpt-5.5 '${prompt}'`,
    tool: (name, input) => ({ namespace: 'mcp__confer', name, input }),
  },
};

test.for(Object.keys(agents))('real %s calls the session, workflow and flow tools', async (kind, context) => {
  const { add, ask, tool } = agents[kind];
  const calls = [
    tool('sessions_search', { query: 'zebrafish' }),
    tool('workflow_list', {}),
    tool('session_create', SESSION),
  ];
  const sandbox = newSandbox(context, {
    turns: [
      { user: 'remember this', steps: [{ text: 'The zebrafish tank is at 28 degrees.' }] },
      { user: 'use the tools', steps: [...calls.map((call) => ({ tools: [call] })), { text: 'Done.' }] },
    ],
  });
  const { exitCode, stderr } = await sandbox.shell(`${ask('remember this')}; ${add}; ${ask('use the tools')}`);
  expect(exitCode, stderr).toBe(0);
  const last = JSON.stringify(
    sandbox.requests().findLast(({ body }) => JSON.stringify(body).includes('use the tools')).body,
  );
  for (const result of ['tank is at 28 degrees', 'workflows\\":[]', '/retail/1.1.0/buyer'])
    expect(last).toContain(result);
});
