import { randomUUID } from 'node:crypto';
import { builtInAdapters } from '@confer/core';
import { whyCannotSpawn } from '@confer/host';
import { ConferError, type SpawnInput } from '@confer/protocol';
import { defineCommand, type Flag, required, usageError } from '../command.js';
import { textFromBoth } from '../stdin.js';
import { asFlag, CHOICES, grantFlags, grantOf, roleFlags, rolesOf } from '../workflow-flags.js';
import { awaitResult } from './await.js';

const PLACES = { none: 'current dir', shared: 'shared workflow worktree', each: 'one worktree per workflow session' };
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

export const spawn = defineCommand({
  usage: [
    '[options] <task...>',
    '--plan-execute [--review] [options] <task...>',
    '--from <session> [options] [task...]',
  ],
  flags: {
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
  },
  maxWords: Infinity,
  examples: [
    'vspawn --agent codex --worktree --wait "update the changelog"',
    'git diff | vspawn "review this change"',
    `vspawn --plan-execute --review --exec-agent codex --worktree --check 'npm test' --wait "add rate limiting"`,
  ],
  async run(invocation) {
    const { flags, words, confer, terminal } = invocation;
    const byName: Record<string, unknown> = flags;
    const isWorkflow = flags['plan-execute'];
    const misplaced = Object.keys(workflowFlags).find((name) => byName[name]);
    if (misplaced && !isWorkflow) throw usageError(`--${misplaced} goes with --plan-execute`);
    if (!flags.review && CHOICES.some((choice) => byName[`review-${choice}`]))
      throw usageError('a reviewer is chosen, but --review is missing');
    if (flags.check && flags['no-check']) throw usageError('--check and --no-check contradict each other');

    // Said before stdin is waited for, and before a request id is printed.
    const refusal = whyCannotSpawn();
    if (refusal) throw new ConferError('unavailable', refusal);

    const { as, model, effort, title, cwd, setup, review, 'request-id': requestId = randomUUID() } = flags;
    const task = await textFromBoth(words, terminal, { isNeeded: !flags.from });
    const input: SpawnInput = {
      ...{ as, model, effort, title, cwd, setup, requestId, ...grantOf(flags) },
      ...(flags['no-check'] && { check: [] }),
      task: required(task ?? (flags.from && 'Carry on where it stopped.'), 'the task'),
      from: flags.from,
      agent: flags.agent ?? KINDS.find((kind) => byName[kind]),
      worktreeMode: (flags['worktree-mode'] ?? (flags.worktree ? 'shared' : 'none')) as SpawnInput['worktreeMode'],
      workflow: isWorkflow && {
        review,
        splitTasks: flags['split-tasks'],
        roles: rolesOf(flags),
      },
    };
    terminal.note(`vspawn: requestId=${requestId}`);
    const result = await confer.spawn(input);
    const { sessionId, workflowId, worktreeMode } = result;

    const place = isWorkflow || worktreeMode === 'none' ? PLACES[worktreeMode] : 'isolated worktree';
    const about = [
      result.kind,
      place,
      result.model && `model ${result.model}`,
      result.effort && `effort ${result.effort}`,
    ]
      .filter(Boolean)
      .join(', ');
    const lines = [
      `Submitted ${isWorkflow ? 'planning/execution' : 'child-task'} request ${result.requestId} (${about})`,
      `session: ${sessionId}`,
      ...(workflowId ? [`workflow: ${workflowId}`] : []),
    ];
    for (const line of lines) {
      if (!flags.json) terminal.line(line);
      else if (flags.wait) terminal.note(line);
    }
    terminal.finish();
    const isOwnPlanner = result.kind === 'self';
    if (flags.wait && !isOwnPlanner) return awaitResult(invocation, { id: sessionId, workflowId });
    if (flags.json) terminal.json(result);
    else if (isOwnPlanner) terminal.line(explainPlanning(workflowId, flags['split-tasks']));
    else
      terminal.line(
        `(to follow it: ${workflowId ? `vflow wait ${workflowId}` : `vstat --follow ${sessionId}`})`,
        'dim',
      );
  },
});

function explainPlanning(id: string | null, isSplit = false): string {
  const [move, text] = isSplit
    ? ['propose', '{"tasks": [{"name": "…", "prompt": "…"}]}']
    : ['dispatch', '<the assignment>'];
  return `
You are the planner, so nothing starts until you hand the work over:

vflow ${move} ${id} <<'END_OF_TEXT'
${text}
END_OF_TEXT

Then \`vflow wait ${id}\` returns whenever it is your move, and gives its command.`;
}

export const supervise = defineCommand({
  usage: ['<tree id>'],
  flags: {},
  maxWords: 1,
  run: ({ words, confer }) => confer.supervise({ tree: required(words[0], 'the tree') }),
});
