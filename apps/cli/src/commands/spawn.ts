import { randomUUID } from 'node:crypto';
import { builtInAdapters } from '@confer/core';
import { whyCannotSpawn } from '@confer/host';
import { ConferError, type SpawnInput } from '@confer/protocol';
import { defineCommand, type Flag, type Invocation, required, usageError, type Values } from '../command.js';
import { interruptible } from '../interrupt.js';
import { textFromBoth } from '../stdin.js';
import { describeSpawn, explainPlanning } from '../views/spawn.js';
import { asFlag, CHOICES, grantFlags, grantOf, roleFlags, rolesOf } from '../workflow-flags.js';
import { awaitResult } from './await.js';

const KINDS = builtInAdapters.filter(({ run }) => run).map(({ kind }) => kind);

const kindFlags = Object.fromEntries(
  KINDS.map((kind): [string, Flag] => [
    kind,
    { type: 'boolean', about: `--agent ${kind}`, overrides: ['agent', ...KINDS] },
  ]),
);

const workflowFlags = {
  review: { type: 'boolean', about: 'Have a third agent review each report', overrides: ['no-review'] },
  'no-review': { type: 'boolean', about: 'The default', overrides: ['review'] },
  'split-tasks': { type: 'boolean', about: 'Have the planner propose tasks that run side by side' },
  'worktree-mode': {
    type: 'string',
    value: 'MODE',
    about: 'none, shared, or each: one for the planner and each executor',
  },
  ...roleFlags,
} as const;

const flags = {
  agent: {
    type: 'string',
    value: 'KIND',
    about: `${KINDS.join(', ')}; by default the caller's own`,
    overrides: KINDS,
  },
  ...(kindFlags as Record<never, never>),
  model: { type: 'string', value: 'MODEL', about: 'Its model' },
  effort: { type: 'string', value: 'EFFORT', about: 'Its effort' },
  title: { type: 'string', value: 'TITLE', about: "The session's name" },
  from: { type: 'string', value: 'SESSION', about: "Carry on from this session, with `confer continue`'s briefing" },
  cwd: { type: 'string', value: 'DIR', about: 'Where it works' },
  worktree: {
    type: 'boolean',
    about: 'Work in a new git worktree and branch',
    aliases: ['wt'],
    overrides: ['no-worktree'],
  },
  'no-worktree': { type: 'boolean', about: 'The default', aliases: ['nowt'], overrides: ['worktree'] },
  setup: { type: 'string', value: 'COMMAND', about: 'A shell command that prepares each new worktree' },
  'plan-execute': { type: 'boolean', about: 'Start a workflow: one agent plans, and another executes' },
  ...workflowFlags,
  ...grantFlags,
  'no-check': { type: 'boolean', about: 'Leave out the checks of the setting spawn.check' },
  'request-id': { type: 'string', value: 'UUID', about: 'The same id and request give the earlier result' },
  yes: { type: 'boolean', short: 'y', aliases: ['no-confirm'], about: 'Has no effect: vspawn does not ask' },
  ...asFlag,
} as const;

export const spawn = defineCommand({
  usage: [
    '[options] <task...>',
    '--plan-execute [--review] [options] <task...>',
    '--from <session> [options] [task...]',
  ],
  flags,
  maxWords: Infinity,
  examples: [
    'vspawn --agent codex --worktree --wait "update the changelog"',
    'git diff | vspawn "review this change"',
    `vspawn --plan-execute --review --exec-agent codex --worktree --check 'npm test' --wait "add rate limiting"`,
  ],
  async run(call) {
    const { flags: given, confer, terminal } = call;
    checkFlags(given);
    // Said before stdin is waited for, and before a request id is printed.
    const refusal = whyCannotSpawn();
    if (refusal) throw new ConferError('unavailable', refusal);

    const input = await readRequest(call);
    terminal.note(`vspawn: requestId=${input.requestId}`);
    const result = await interruptible(terminal, (signal) => {
      const detached = `interrupted; whatever has been started goes on; to see it: vflow status ${input.requestId}`;
      signal.addEventListener('abort', () => terminal.note(detached));
      return confer.spawn(input, { signal });
    });

    for (const line of describeSpawn(result)) {
      if (!given.json) terminal.line(line);
      else if (given.wait) terminal.note(line);
    }
    terminal.finish();
    const { sessionId, workflowId } = result;
    const isOwnPlanner = result.kind === 'self';
    if (given.wait && !isOwnPlanner) return awaitResult(call, { id: sessionId, workflowId });
    if (given.json) terminal.json(result);
    else if (isOwnPlanner) terminal.line(explainPlanning(workflowId, given['split-tasks']));
    else terminal.line(`(to follow it: vflow wait ${workflowId ?? sessionId})`, 'dim');
  },
});

function checkFlags(given: Record<string, unknown>): void {
  const misplaced = Object.keys(workflowFlags).find((name) => given[name]);
  if (misplaced && !given['plan-execute']) throw usageError(`--${misplaced} goes with --plan-execute`);
  if (!given.review && CHOICES.some((choice) => given[`review-${choice}`]))
    throw usageError('a reviewer is chosen, but --review is missing');
  if (given.check && given['no-check']) throw usageError('--check and --no-check contradict each other');
}

async function readRequest({ flags: given, words, terminal }: Invocation<typeof flags>): Promise<SpawnInput> {
  const { as, model, effort, title, cwd, setup, from, review, 'request-id': requestId = randomUUID() } = given;
  const worktreeMode = worktreeModeOf(given);
  const task = await textFromBoth(words, terminal, { isNeeded: !from });
  return {
    as,
    model,
    effort,
    title,
    cwd,
    setup,
    requestId,
    ...grantOf(given),
    ...(given['no-check'] && { check: [] }),
    task: required(task ?? (from && 'Carry on where it stopped.'), 'the task'),
    from,
    agent: given.agent ?? KINDS.find((kind) => kind in given),
    worktreeMode,
    workflow: given['plan-execute'] && { review, splitTasks: given['split-tasks'], roles: rolesOf(given) },
  };
}

function worktreeModeOf({ worktree, 'worktree-mode': typed }: Values<typeof flags>): SpawnInput['worktreeMode'] {
  if (typed === undefined) return worktree ? 'shared' : 'none';
  if (typed === 'none' || typed === 'shared' || typed === 'each') return typed;
  throw usageError(`--worktree-mode takes none, shared or each, not "${typed}"`);
}

export const supervise = defineCommand({
  usage: ['<tree id>'],
  flags: {},
  maxWords: 1,
  run: ({ words, confer }) => confer.supervise({ tree: required(words[0], 'the tree') }),
});
