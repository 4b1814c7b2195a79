import { failedWith } from '@confer/host';
import {
  type AboutWorkflow,
  type ActInput,
  ConferError,
  type SessionResult,
  type WorkflowStatus,
} from '@confer/protocol';
import { defineCommand, type Invocation, usageError } from '../command.js';
import { demoFlag } from '../shared-flags.js';
import { closestWord } from '../spelling.js';
import { textFrom } from '../stdin.js';
import { printList, printLog, printMove, printStanding } from '../views/workflow.js';
import { asFlag, grantFlags, grantOf, moveFlags, moveOf, roleFlags, rolesOf } from '../workflow-flags.js';
import { awaitResult, exitCodeOf } from './await.js';
import { clean, diff, merge, watch } from './work.js';

const ENDED_SHOWN = 20;
/** The demo's workflow is over, and its repository does not exist. */
const DEMO_ACTIONS = ['list', 'status', 'log', 'read-report'];

const flags = {
  text: { type: 'string', value: 'TEXT', about: 'The text of a move, in place of stdin' },
  ...moveFlags,
  timeout: { type: 'number', value: 'SECONDS', about: 'For wait and watch: give up after this long' },
  all: {
    type: 'boolean',
    about: `For list on a terminal: more than the latest ${ENDED_SHOWN} that have ended. For clean: every spawn here`,
  },
  stat: { type: 'boolean', about: 'For diff: only how much each file changed' },
  squash: { type: 'boolean', about: 'For merge: as one commit' },
  force: { type: 'boolean', about: 'For merge: also when it is unfinished, unchecked or stale' },
  yes: { type: 'boolean', short: 'y', about: 'For clean: do not ask' },
  agent: { type: 'string', value: 'KIND', about: 'For resume: hand a plain spawn to this agent' },
  model: { type: 'string', value: 'MODEL', about: 'For resume: hand a plain spawn to this model' },
  ...roleFlags,
  ...grantFlags,
  ...asFlag,
  ...demoFlag,
} as const;

type Call = Invocation<typeof flags>;
type Handler = (call: Call, about: AboutWorkflow) => Promise<void>;

/** Prints JSON in a pipe, and a readable view on a terminal. */
function show<T>(
  { flags: given, terminal }: Call,
  result: T,
  readable: (terminal: Call['terminal'], result: T) => void,
): void {
  if (given.json || !terminal.isInteractive) terminal.json(result, 2);
  else readable(terminal, result);
}

function move(action: ActInput['action'], readsStdin: boolean): Handler {
  return async (call, about) => {
    const words = call.flags.text === undefined ? [] : [call.flags.text];
    const text = words.length > 0 || readsStdin ? await textFrom(words) : undefined;
    const result = await call.confer.handOff({ ...about, action, text, ...moveOf(call.flags) });
    call.terminal.warn(result.warnings);
    show(call, result, printMove);
  };
}

type Standing = WorkflowStatus | SessionResult;

/** An id that is no workflow's may be a plain spawn's. Without an id, the refusal names the plain spawn to take. */
async function orPlainSpawn<T>(
  { confer }: Call,
  { workflow: reference }: AboutWorkflow,
  ofWorkflow: Promise<T>,
  timeout: number | undefined,
): Promise<T | SessionResult> {
  try {
    return await ofWorkflow;
  } catch (error) {
    if (!failedWith(error, 'not_found')) throw error;
    const session = reference ?? error.candidates?.[0]?.sessionId;
    if (session === undefined) throw error;
    return confer.waitForSession({ session, timeout }).catch((other: unknown) => {
      throw failedWith(other, 'not_found') ? error : other;
    });
  }
}

function findStanding(call: Call, about: AboutWorkflow): Promise<Standing> {
  return orPlainSpawn(call, about, call.confer.workflowStatus(about), 0);
}

/** A flag that an action would pass over in silence could be taken to have worked. */
const ONLY_FOR = {
  resume: ['agent', 'model', ...Object.keys(roleFlags), 'check', 'check-timeout'],
  diff: ['stat'],
  merge: ['squash', 'force'],
};

/** Programs may be giving these with any action, so they get a note and no refusal. */
const IGNORED_EXCEPT_BY: Record<string, string[]> = {
  ...Object.fromEntries(Object.keys(grantFlags).map((name) => [name, ['resume']])),
  timeout: ['wait', 'watch'],
};

const ACTIONS: Record<string, Handler> = {
  async list(call, { as, workflow: session }) {
    const showsAll = call.flags.all || call.flags.json || !call.terminal.isInteractive;
    const list = await call.confer.listWorkflows({ as, session, ended: showsAll ? undefined : ENDED_SHOWN });
    show(call, list, (terminal) => printList(terminal, list, call.suggest));
  },
  status: async (call, about) => show(call, await findStanding(call, about), printStanding),
  log: async (call, about) => show(call, await call.confer.workflowLog(about), printLog),
  async 'read-report'(call, about) {
    const report = await call.confer.readReport({ ...about, messageId: call.flags['message-id'] });
    show(call, report, (terminal) => terminal.line(report.wire));
  },
  async wait(call, about) {
    const { timeout } = call.flags;
    const result = await orPlainSpawn(call, about, call.confer.waitForWorkflow({ ...about, timeout }), timeout);
    show(call, result, printStanding);
    if ('run' in result && result.timedOut) call.terminal.note(`vflow: the workflow is still ${result.run.state}`);
    process.exitCode = 'run' in result ? exitCodeOf(result) : Number(!result.completed);
  },
  async watch(call, about) {
    const { id } = await watch(call, about);
    if (call.flags.json) return;
    call.terminal.line();
    printStanding(call.terminal, await findStanding(call, { ...about, workflow: id }));
  },
  diff,
  merge,
  clean,
  async resume(call, about) {
    const { text, agent, model } = call.flags;
    const { exec, ...others } = rolesOf(call.flags);
    const roles = { ...others, exec: { ...exec, agent: exec?.agent ?? agent, model: exec?.model ?? model } };
    const result = await call.confer.resumeWorkflow({ ...about, text, roles, ...grantOf(call.flags) });
    call.terminal.warn(result.notices);
    if (call.flags.wait) return awaitResult(call, result);
    show(call, result, (terminal) => terminal.line(`resumed; to follow it: vflow watch ${result.id}`));
  },
  ...Object.fromEntries(
    (['dispatch', 'accept', 'finish', 'block', 'propose'] as const).map((action) => [action, move(action, true)]),
  ),
  ...Object.fromEntries(
    (['confirm', 'cancel', 'stop', 'drop'] as const).map((action) => [action, move(action, false)]),
  ),
};

export const workflow = defineCommand({
  usage: [
    'list [session] [--all]',
    'status|log|wait|watch|read-report [workflow]',
    'dispatch|accept|finish|block|propose [workflow] [--round N] [--text TEXT]',
    'confirm|cancel|stop|drop [workflow]',
    'resume [workflow] [--allow COMMAND] [--exec-agent KIND] [limits] [--wait]',
    'diff [workflow] [--stat]',
    'merge [workflow] [--squash] [--force]',
    'clean [workflow] [--all] [--yes]',
  ],
  flags,
  maxWords: 2,
  checksItsInput: ({ as }, [action = 'list', session]) => action === 'status' || (action === 'list' && !as && !session),
  examples: [
    'vflow list',
    "vflow dispatch --text 'Add a limiter to checkout.ts'",
    "vflow resume 7c1d --allow 'npm test' --wait",
    'vflow merge --squash && vflow clean --yes',
  ],
  async run(call) {
    const [action = 'list', reference] = call.words;
    const handler = Object.hasOwn(ACTIONS, action) ? ACTIONS[action] : undefined;
    if (!handler) throw unknownAction(call, action);
    checkFlags(call, action);
    return handler(call, { as: call.flags.as, workflow: reference });
  },
});

function checkFlags({ flags: given, terminal }: Call, action: string): void {
  for (const [own, names] of Object.entries(ONLY_FOR)) {
    const misplaced = names.find((name) => name in given);
    if (misplaced && own !== action) throw usageError(`--${misplaced} goes with vflow ${own}`);
  }
  if (given.demo && !DEMO_ACTIONS.includes(action))
    throw usageError(`--demo goes with vflow ${DEMO_ACTIONS.join(', ')}`);
  for (const [name, actions] of Object.entries(IGNORED_EXCEPT_BY)) {
    if (name in given && !actions.includes(action))
      terminal.warn([`--${name} is ignored here; it goes with vflow ${actions.join(' and ')}`]);
  }
}

function unknownAction({ suggest }: Call, action: string): ConferError {
  if (action === 'report') return usageError('a report is sent with vtell --report');
  const meant = closestWord(action, Object.keys(ACTIONS));
  if (meant) return usageError(`there is no action "${action}"`, `did you mean ${suggest('vflow', meant)}?`);
  return new ConferError('version_mismatch', `version mismatch: this version of Confer has no action "${action}"`, {
    hint: `it knows ${Object.keys(ACTIONS).join(', ')}; if you were told to use another, upgrade Confer`,
  });
}
