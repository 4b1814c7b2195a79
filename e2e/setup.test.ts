import { expect, test } from 'vitest';
import { newSandbox } from './sandbox.js';

const commands = {
  claude: 'claude -p hello',
  codex: 'codex exec --skip-git-repo-check -m gpt-5.5 hello',
  opencode: 'opencode run hello',
  pi: 'pi -p hello',
  omp: 'omp -p hello',
  grok: 'grok -p hello',
};

// One agent at a time, since several of them also read claude's skills and servers.
test.for(Object.keys(commands))(
  'after confer setup, real %s is offered the skills and the tools',
  async (kind, context) => {
    const sandbox = newSandbox(context, { turns: [{ user: 'hello', steps: [{ text: 'Hello.' }] }] });
    const { exitCode, stderr } = await sandbox.shell(`confer setup --yes --agent ${kind}; ${commands[kind]}`);
    expect(exitCode, stderr).toBe(0);
    const offered = JSON.stringify(sandbox.requests());
    const wanted = ['confer-sessions', 'confer-workflows', 'flow_get_status'];
    expect(wanted.filter((name) => offered.includes(name))).toEqual(wanted);
  },
);
