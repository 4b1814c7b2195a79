import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { newSandbox } from './sandbox.js';
import { edit, REPOSITORY, shell, turn } from './steps.js';

test('claude plans, codex edits, and pi asks for changes once and then accepts', async (context) => {
  const patch = '*** Begin Patch\n*** Add File: limiter.txt\n+ten\n*** End Patch\n';
  const { json, home } = newSandbox(context, {
    turns: [
      turn('add rate limiting', shell('claude', "vflow dispatch --text 'Write the limiter'")),
      turn(
        'Write the limiter',
        { name: 'apply_patch', input: patch },
        shell('codex', "vtell --report --text 'First try'"),
      ),
      turn('First try', shell('pi', "vflow dispatch --text 'Make it twenty'")),
      turn(
        'Make it twenty',
        edit('codex', 'limiter.txt', 'twenty'),
        shell('codex', "echo 'Second try' | vtell --report"),
      ),
      turn('Second try', shell('pi', "vflow accept --text 'Looks right'")),
      turn('Looks right', shell('claude', "vflow finish --text 'Limited to twenty'")),
    ],
  });
  const { run } = await json(
    'vspawn --plan-execute --review --plan-agent claude --exec-agent codex --exec-model gpt-5.5 --review-agent pi --wait --json "add rate limiting"',
  );
  expect(run).toMatchObject({ state: 'completed', round: 2, reviewStatus: 'passed', summary: 'Limited to twenty' });
  expect(readFileSync(join(home, 'work/shop/limiter.txt'), 'utf8')).toBe('twenty\n');

  const heard = { plannerId: 'Looks right', executorId: 'Make it twenty', reviewerId: 'Second try' };
  for (const [member, words] of Object.entries(heard)) {
    const { messages } = await json(`vrefer ${run[member]} --json`);
    expect(messages.map(({ text }) => text).join()).toContain(words);
    expect(messages.filter(({ role }) => role === 'user').length).toBeGreaterThan(1);
  }
  expect((await json('vrefer --list --json')).sessions).toHaveLength(3);
});

test('opencode, omp and grok work on split tasks, each in a worktree', async (context) => {
  const kinds = ['opencode', 'omp', 'grok'];
  const tasks = kinds.map((agent) => ({ name: agent, prompt: `Write the part of ${agent}`, config: { agent } }));
  const { json, shell: run } = newSandbox(context, {
    turns: [
      turn('three parts', shell('codex', `vflow propose --text '${JSON.stringify({ tasks })}'`)),
      ...kinds.map((kind) =>
        turn(
          `Write the part of ${kind}`,
          edit(kind, `${kind}.txt`, kind),
          shell(kind, "vtell --report --text 'Part written'"),
        ),
      ),
      // Reports can arrive together, so the planner finishes whichever tasks are waiting for it.
      turn(
        'Part written',
        shell(
          'codex',
          `for id in $(vflow status $(cat /mnt/run/id) | node -p "JSON.parse(fs.readFileSync(0)).tasks.filter(t => t.run.state == 'summarizing').map(t => t.run.id).join(' ')"); do vflow finish $id --text Fine; done`,
        ),
      ),
      turn('All tasks are done', shell('codex', "vflow finish --text 'All three'")),
    ],
    side: [{ noTools: true, text: 'A title' }],
  });
  const status = await json(`${REPOSITORY}
    vspawn --plan-execute --split-tasks --codex --model gpt-5.5 --worktree-mode each --json 'three parts' | node -p 'JSON.parse(fs.readFileSync(0)).workflowId' > /mnt/run/id
    vflow wait >&2 || vflow confirm >&2
    vflow wait`);
  expect(status.run.state).toBe('completed');
  expect(status.worktrees).toHaveLength(3);
  const merged = await run(`export GIT_{AUTHOR,COMMITTER}_{NAME=Dev,EMAIL=dev@localhost}
    ${status.worktrees.map(({ merge }) => `${merge} -q --no-edit`).join('\n')}; grep -h . ${kinds.map((kind) => `${kind}.txt`).join(' ')}`);
  expect(merged.stdout.split('\n').slice(-3)).toEqual(kinds);
  for (const { name, executor } of status.tasks)
    expect((await run(`vrefer ${executor.sessionId}`)).stdout).toContain(`Write the part of ${name}`);
});

test.for(['claude', 'codex', 'opencode', 'grok'])(
  'a planner that is %s can hand off, and cannot edit',
  async (kind, context) => {
    const path = '/home/dev/work/shop/planned.txt';
    const { json, home } = newSandbox(context, {
      turns: [
        turn(
          'only plan',
          edit(kind, path, 'no'),
          shell(kind, `touch ${path}`),
          shell(kind, "vflow block --text 'Tried it'"),
        ),
      ],
    });
    const { run } = await json(`vspawn --plan-execute --agent ${kind} --wait --json 'only plan' || true`);
    expect(run).toMatchObject({ state: 'blocked', summary: 'Tried it' });
    expect(existsSync(join(home, 'work/shop/planned.txt'))).toBe(false);
  },
);

test.for(['claude', 'opencode', 'grok'])(
  '%s is stopped by a permission until the command is allowed',
  async (kind, context) => {
    const { shell: run, home } = newSandbox(context, {
      turns: [turn('run the script', shell(kind, 'node make.js'))],
    });
    const stopped = await run(
      `echo "require('fs').writeFileSync('made', '')" > make.js; vspawn --agent ${kind} --wait 'run the script'`,
    );
    expect(stopped.exitCode).toBe(1);
    const [, advice] = /a permission stopped it.*(vflow resume .*)/.exec(stopped.stderr);
    expect(existsSync(join(home, 'work/shop/made'))).toBe(false);
    expect(await run(`${advice} --wait`)).toMatchObject({ exitCode: 0 });
    expect(existsSync(join(home, 'work/shop/made'))).toBe(true);
  },
);

test.for(['claude', 'codex', 'opencode', 'pi', 'omp', 'grok'])(
  'vtell resumes a %s session with its history',
  async (kind, context) => {
    const { json, requests } = newSandbox(context, {
      turns: [
        { user: 'first words', steps: [{ text: 'First reply' }] },
        { user: 'later words', steps: [{ text: 'Later reply' }] },
      ],
    });
    const first = await json(`vspawn --agent ${kind} --wait --json 'first words'`);
    expect(first).toMatchObject({ completed: true, result: 'First reply' });
    const id = first.sessionId;
    const { messages } = await json(`vtell ${id} later words >&2; vstat --follow ${id} >&2; vrefer ${id} --json`);
    expect(messages.filter(({ role }) => role === 'assistant').map(({ text }) => text)).toEqual([
      'First reply',
      'Later reply',
    ]);
    expect(requests().some(({ body }) => /First reply.*later words/.test(JSON.stringify(body)))).toBe(true);
  },
);

test("codex's work is committed for it, and a write outside its sandbox is reported with what helps", async (context) => {
  const { json } = newSandbox(context, {
    turns: [
      turn('commit it', shell('codex', 'echo done > work.txt; git add work.txt')),
      turn('go outside', shell('codex', 'touch /home/dev/outside')),
    ],
  });
  const { completed, worktrees } = await json(`${REPOSITORY}; vspawn --codex --worktree --wait --json 'commit it'`);
  expect(completed).toBe(true);
  expect(await json(`git show ${worktrees[0].branch}:work.txt | xargs printf '"%s"'`)).toBe('done');
  const stopped = await json("vspawn --codex --wait --json 'go outside' || true");
  expect(stopped).toMatchObject({ completed: false, error: expect.stringContaining('sandbox_workspace_write') });
});
