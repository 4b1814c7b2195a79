import { expect, test } from 'vitest';
import { newSandbox } from './sandbox.js';

// Most agents connect to a server in the background, and some list its tools only when the model asks.
const pause = { name: 'bash', input: { command: 'sleep 8' } };
const agents = {
  claude: { command: 'claude -p', calls: [] },
  opencode: { command: 'opencode run', calls: [] },
  // It can miss a server that connects while it starts. Its next start has the tools from its cache.
  omp: { command: 'omp -p hello; omp -p', calls: [pause] },
  pi: { command: 'pi -p', calls: [pause, { name: 'codemode', input: { code: 'return await api("mcp__confer")' } }] },
  grok: {
    command: 'grok -p',
    calls: [
      { name: 'run_terminal_command', input: { command: 'sleep 8', description: 'Wait' } },
      { name: 'search_tool', input: { query: 'where a run stands' } },
    ],
  },
  codex: {
    command: 'codex exec --skip-git-repo-check -m gpt-5.5',
    calls: [{ name: 'exec_command', input: { cmd: 'sleep 8' } }],
    // It names only the server. That it can call the tools is in mcp.test.ts.
    offered: '- mcp__confer',
  },
};

// One agent at a time, since several of them also read claude's skills and servers.
test.for(Object.keys(agents))(
  'after confer setup, real %s is offered the skills and the tools',
  async (kind, context) => {
    const { command, calls, offered = 'flow_get_status' } = agents[kind];
    const steps = [...calls.map((call) => ({ tools: [call] })), { text: 'Hello.' }];
    const sandbox = newSandbox(context, { turns: [{ user: 'hello', steps }] });
    const { exitCode, stderr } = await sandbox.shell(`confer setup --yes --agent ${kind}; ${command} hello`);
    expect(exitCode, stderr).toBe(0);
    const sent = JSON.stringify(sandbox.requests().map(({ body }) => body));
    const wanted = ['confer-sessions', 'confer-workflows', offered];
    expect(wanted.filter((name) => sent.includes(name))).toEqual(wanted);
  },
);

test('with the allow rules, real claude searches unasked, and still asks before it shows secrets', async (context) => {
  const bash = (command) => ({ tools: [{ name: 'Bash', input: { command } }] });
  const steps = [bash('vsearch okapi'), bash('vrefer --latest --no-mask'), { text: 'Hello.' }];
  const sandbox = newSandbox(context, { turns: [{ user: 'hello', steps }] });
  const run = 'confer setup --yes --allow --agent claude >&2; claude -p hello --output-format json';
  const { permission_denials: denials } = await sandbox.json(run);
  expect(denials.map(({ tool_input }) => tool_input.command)).toEqual(['vrefer --latest --no-mask']);
  expect(JSON.stringify(sandbox.requests().at(-1).body)).toContain('no matches');
});
