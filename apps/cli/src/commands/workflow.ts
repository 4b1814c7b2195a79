import { type AboutWorkflow, type ActInput, ConferError, type WorkflowStatus } from '@confer/protocol';
import { defineCommand, type Invocation, usageError } from '../command.js';
import { closestWord } from '../spelling.js';
import { textFrom } from '../stdin.js';
import { printList, printLog, printMove, printStatus } from '../views/workflow.js';
import { asFlag, grantFlags, grantOf, moveFlags, moveOf } from '../workflow-flags.js';

const ENDED_SHOWN = 20;

const flags = {
  text: { type: 'string', value: 'TEXT', about: 'The text of a move, in place of stdin' },
  ...moveFlags,
  timeout: { type: 'number', value: 'SECONDS', about: 'For wait: give up after this long' },
  all: { type: 'boolean', about: `For list on a terminal: more than the latest ${ENDED_SHOWN} that have ended` },
  ...grantFlags,
  ...asFlag,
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
    const text =
      call.flags.text === undefined && !readsStdin
        ? undefined
        : await textFrom(call.flags.text ? [call.flags.text] : []);
    const result = await call.confer.handOff({ ...about, action, text, ...moveOf(call.flags) });
    call.terminal.warn(result.warnings);
    show(call, result, printMove);
  };
}

const ACTIONS: Record<string, Handler> = {
  async list(call, { as, workflow: session }) {
    const showsAll = call.flags.all || call.flags.json || !call.terminal.isInteractive;
    show(call, await call.confer.listWorkflows({ as, session, ended: showsAll ? undefined : ENDED_SHOWN }), printList);
  },
  status: async (call, about) => show(call, await call.confer.workflowStatus(about), printStatus),
  log: async (call, about) => show(call, await call.confer.workflowLog(about), printLog),
  async 'read-report'(call, about) {
    const report = await call.confer.readReport({ ...about, messageId: call.flags['message-id'] });
    show(call, report, (terminal) => terminal.line(report.wire));
  },
  async wait(call, about) {
    const status = await call.confer.waitForWorkflow({ ...about, timeout: call.flags.timeout });
    show<WorkflowStatus>(call, status, printStatus);
    if (status.timedOut) call.terminal.note(`vflow: the workflow is still ${status.run.state}`);
    process.exitCode = status.run.state === 'completed' ? 0 : 1;
  },
  async resume(call, about) {
    const result = await call.confer.resumeWorkflow({ ...about, text: call.flags.text, ...grantOf(call.flags) });
    call.terminal.warn(result.notices);
    if (call.flags.wait) return (await import('./await.js')).awaitResult(call, result);
    show(call, result, (terminal) =>
      terminal.line(`resumed; to follow it: ${result.workflowId ? 'vflow wait' : 'vstat --follow'} ${result.id}`),
    );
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
    'status|log|wait|read-report [workflow]',
    'dispatch|accept|finish|block|propose [workflow] [--round N] [--text TEXT]',
    'confirm|cancel|stop|drop [workflow]',
    'resume [workflow] [--allow COMMAND] [limits] [--wait]',
  ],
  flags,
  maxWords: 2,
  checksItsInput: ({ as }, [action = 'list', session]) => action === 'status' || (action === 'list' && !as && !session),
  examples: [
    'vflow list',
    "vflow dispatch --text 'Add a limiter to checkout.ts'",
    "vflow resume 7c1d --allow 'npm test' --wait",
  ],
  async run(call) {
    const [action = 'list', reference] = call.words;
    if (action === 'report') throw usageError('a report is sent with vtell --report');
    const handler = Object.hasOwn(ACTIONS, action) ? ACTIONS[action] : undefined;
    if (handler) return handler(call, { as: call.flags.as, workflow: reference });
    const meant = closestWord(action, Object.keys(ACTIONS));
    if (meant) throw usageError(`there is no action "${action}"`, `did you mean ${call.suggest('vflow', meant)}?`);
    const hint = `it knows ${Object.keys(ACTIONS).join(', ')}; if you were told to use another, upgrade Confer`;
    throw new ConferError('version_mismatch', `version mismatch: this version of Confer has no action "${action}"`, {
      hint,
    });
  },
});
