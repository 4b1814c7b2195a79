import { failedWith } from '@confer/host';
import { type ActInput, type ActOutput, ConferError } from '@confer/protocol';
import { openDirectory, type WorkflowContext } from '../context.js';
import { decide, findRoles, requireMember } from '../handoffs/decide.js';
import { systemMove } from '../handoffs/moves.js';
import { parseTasks } from '../handoffs/proposal.js';
import { isAllowed } from '../rules/rules.js';
import type { Run } from '../rules/run.js';
import { type Caller, identify } from '../state/caller.js';
import { type Grant, readGrant } from '../state/grant.js';
import { transact } from '../state/streams.js';
import { ensureSupervisor } from '../supervisor/start.js';
import { type FoundWorkflow, findWorkflow } from '../views/find.js';
import { describeDelivery, describeRun } from '../views/status.js';

const NEEDS_TEXT = ['dispatch', 'report', 'accept', 'finish', 'block', 'propose'];

/** Makes one move in a workflow. It is saved, with its messages, before anyone is started. */
export async function act(context: WorkflowContext, input: ActInput): Promise<ActOutput> {
  const { action, round, messageId, text = '' } = input;
  if (text === '' && NEEDS_TEXT.includes(action))
    throw new ConferError('validation_error', `${action} needs a text`, { hint: 'give it with --text, or on stdin' });
  const caller = await identify(context, input.as);
  const isOwn = ({ run }: FoundWorkflow): boolean => action !== 'report' || run.executorId === caller.id;
  const found = await findWorkflow(context, caller, input.workflow, isOwn).catch((error: unknown) => {
    if (action !== 'report' || !failedWith(error, 'not_found')) throw error;
    throw new ConferError(
      'wrong_role',
      `wrong role: only an executor reports, and ${caller.name} is the executor of no open workflow`,
      { hint: 'to send a plain message, leave out --report' },
    );
  });
  requireMember(found.tree, found.run, caller);
  await refuseArchived(context, caller);
  if (input.to !== undefined) await checkRecipient(context, found.run, input.to);
  const grant = readGrant(context, found.tree.id);
  const { limits } = grant;
  if (action === 'finish') await refuseChangedWork(context, found, grant, caller);
  const given =
    action === 'propose' || (action === 'confirm' && text)
      ? parseTasks(context, text, found.run.config.exec, limits.maxChildren)
      : undefined;

  const { tree, result } = await transact(context, found.tree.id, (draft) => {
    const run = draft.runs.get(found.run.id) as Run;
    const before = draft.messages.size;
    const tasks = action === 'confirm' ? (given ?? run.proposal?.tasks) : given;
    const decision = decide(draft, run, { action, caller, text, round, messageId, tasks }, limits);
    return {
      ...decision,
      run,
      sent: decision.replayed
        ? [draft.messages.get(decision.messageId) ?? []].flat()
        : [...draft.messages.values()].slice(before),
    };
  });
  const warnings = await ensureSupervisor(context, tree, caller);
  if (result.refusal) throw result.refusal;

  const run = describeRun(tree, result.run);
  const deliveries = result.sent.map((message) => ({ ...describeDelivery(tree, message), run }));
  const { proposal } = result.run;
  return {
    ...deliveries[0],
    messageId: result.messageId,
    run,
    next: run.next,
    deliveries,
    replayed: result.replayed,
    ...(proposal &&
      ['propose', 'confirm', 'cancel'].includes(action) && { proposalId: proposal.id, state: proposal.state }),
    ...(action === 'stop' && {
      interruptErrors: [],
      note: 'Running turns are being ended. Files and worktrees stay as they are.',
    }),
    warnings,
  };
}

/** The supervisor sees what agents do. This also catches what was done by hand, just before it would be completed. */
async function refuseChangedWork(
  context: WorkflowContext,
  found: FoundWorkflow,
  grant: Grant,
  caller: Caller,
): Promise<void> {
  const { run } = found;
  const isJudged = run.config.reviewEnabled || run.verification?.hasCheck;
  if (!run.verification || !isJudged || !isAllowed(run, 'finish', findRoles(found.tree, run, caller.id))) return;
  const { hasWorkChanged } = await import('../views/changed.js');
  if (!(await hasWorkChanged(context, found, grant))) return;
  const { tree } = await transact(context, found.tree.id, (draft) =>
    systemMove(draft, draft.runs.get(run.id) as Run, 'recheck', ''),
  );
  await ensureSupervisor(context, tree, caller);
  throw new ConferError('wrong_state', 'wrong state: the work has changed since it passed, and is examined again', {
    hint: tree.sessions.has(caller.id) ? 'end your turn, and you are called again' : `vflow wait ${run.id}`,
  });
}

async function refuseArchived(context: WorkflowContext, { id }: Caller): Promise<void> {
  // Most people have marked no session, and then the lookup need not be loaded.
  const hasMarks = (await context.store.marks.all()).size > 0;
  if (hasMarks && (await (await context.sessionLookup()).isArchived(id)))
    throw new ConferError('forbidden', 'an archived session cannot act', { hint: `confer session unarchive ${id}` });
}

/** The rules decide where a report goes. A recipient that is named all the same must not be somebody else. */
async function checkRecipient(context: WorkflowContext, run: Run, to: string): Promise<void> {
  const recipientIds = [run.plannerId, run.reviewerId].flatMap((id) => id ?? []);
  if (['planner', 'reviewer'].includes(to.toLowerCase()) || recipientIds.includes(to)) return;
  const directory = await openDirectory(context);
  const recipients = (await Promise.all(recipientIds.map((id) => directory.byId(id)))).flatMap((found) => found ?? []);
  if (recipients.some(({ name }) => name.toLowerCase() === to.toLowerCase())) return;
  const { sessionId } = await directory.find(to, { exact: true });
  if (!recipients.some((recipient) => recipient.sessionId === sessionId)) {
    throw new ConferError('wrong_role', `a report goes to the planner or the reviewer, and ${to} is neither`, {
      hint: 'leave the recipient out',
    });
  }
}
