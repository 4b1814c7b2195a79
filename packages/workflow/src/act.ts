import {
  type ActInput,
  type ActOutput,
  ConferError,
  type ResumeWorkflowInput,
  type ResumeWorkflowOutput,
} from '@confer/protocol';
import { type Context, openDirectory } from '@confer/sessions';
import { parseTasks } from './agents.js';
import { identify } from './caller.js';
import { decide, requireMember, rolesOf } from './decide.js';
import { USER } from './entries.js';
import { type Found, findWorkflow } from './find.js';
import { describeGrant, readGrant, withLimits, writeGrant } from './grant.js';
import { perform } from './moves.js';
import { isOpen, judge, type Run } from './rules.js';
import { receiptOf, runView } from './status.js';
import { entriesOf, loadTree, transact } from './streams.js';
import { ensureSupervisor } from './supervisor/start.js';

const NEEDS_TEXT = ['dispatch', 'report', 'accept', 'finish', 'block', 'propose'];

/** Makes one move in a workflow. It is saved, with its messages, before anyone is started. */
export async function act(context: Context, input: ActInput): Promise<ActOutput> {
  const { action, round, messageId, text = '' } = input;
  if (text === '' && NEEDS_TEXT.includes(action))
    throw new ConferError('validation_error', `${action} needs a text`, { hint: 'give it with --text, or on stdin' });
  const caller = await identify(context, input.as);
  const isOwn = ({ run }: Found): boolean => action !== 'report' || run.executorId === caller.id;
  const found = await findWorkflow(context, caller, input.workflow, isOwn).catch((error: unknown) => {
    if (action !== 'report' || !ConferError.is(error) || error.code !== 'not_found') throw error;
    throw new ConferError(
      'wrong_role',
      `wrong role: only an executor reports, and ${caller.name} is the executor of no open workflow`,
      { hint: 'to send a plain message, leave out --report' },
    );
  });
  requireMember(found.tree, found.run, caller);
  await checkSessions(context, found.run, caller.id, input.to);
  const { limits } = readGrant(context, found.tree.id);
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

  const run = runView(result.run);
  const deliveries = result.sent.map((letter) => ({ ...receiptOf(tree, letter), run }));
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

/** Carries on after a block or a crash, with more permissions or higher limits if given. Also takes a plain spawn's session. */
export async function resume(context: Context, input: ResumeWorkflowInput): Promise<ResumeWorkflowOutput> {
  const caller = await identify(context, input.as);
  const { workflow: reference, allow = [], limits, text = '' } = input;
  const plain = (await entriesOf(context, 'session')).find(
    ({ data }) => reference && reference.length >= 8 && data.id.startsWith(reference) && !data.member,
  );
  const found = plain ? undefined : await findWorkflow(context, caller, reference);
  const tree = found?.tree ?? (await loadTree(context, plain?.treeId ?? ''));
  const isOwner = found
    ? rolesOf(tree, found.run, caller.id).includes('owner')
    : [USER, plain?.data.parentId].includes(caller.id);
  if (!isOwner)
    throw new ConferError('wrong_role', 'wrong role: resume is for the owner', {
      hint: 'the planner can carry on with a dispatch',
    });
  if (found && !isOpen(found.run) && !tree.isBusy)
    throw new ConferError('wrong_state', `wrong state: the workflow is ${found.run.state}`);

  let grant = readGrant(context, tree.id);
  if (allow.length > 0 || Object.values(limits ?? {}).some(Boolean)) {
    if (caller.insideTree)
      throw new ConferError('forbidden', 'a launched session cannot widen permissions or limits', {
        hint: 'ask the user to',
      });
    grant = { ...grant, allow: [...new Set([...grant.allow, ...allow])], limits: withLimits(grant.limits, limits) };
    writeGrant(context, tree.id, grant);
  }
  const { tree: after, result: resumed } = await transact(context, tree.id, (draft) => {
    const session = draft.sessions.get(plain?.data.id ?? '');
    if (session && !session.running && (session.lastEnd?.outcome !== 'done' || session.lastEnd.denied))
      draft.add('requeue', { messageIds: session.turn });
    const run = draft.runs.get(found?.run.id ?? '');
    const blocked = (run ? [run, ...draft.tasksOf(run)] : []).filter(
      (each) => 'transition' in judge(each, 'resume', ['owner']),
    );
    for (const each of blocked) perform(draft, each, { action: 'resume', role: 'owner', by: caller, text });
    return blocked.map(({ id }) => id);
  });
  const kinds = [...tree.sessions.values()].map(({ kind }) => kind);
  const notices = [
    ...(allow.length > 0 ? describeGrant(context, grant, kinds, Boolean(found)) : []),
    ...(await ensureSupervisor(context, after, caller)),
  ];
  return { id: found?.run.id ?? plain?.data.id ?? '', workflowId: found?.run.id ?? null, resumed, notices };
}

async function checkSessions(context: Context, run: Run, callerId: string, to: string | undefined): Promise<void> {
  const isAnyArchived = [...(await context.store.marks.all()).values()].some(({ archived }) => archived);
  if (!isAnyArchived && to === undefined) return;
  const directory = await openDirectory(context);
  if (directory.byId(callerId)?.archived)
    throw new ConferError('forbidden', 'an archived session cannot act', {
      hint: `confer session unarchive ${callerId}`,
    });
  const recipients = [run.plannerId, run.reviewerId].flatMap((id) => directory.byId(id ?? '') ?? []);
  if (to === undefined || recipients.some(({ name }) => name.toLowerCase() === to.toLowerCase())) return;
  const { sessionId } = directory.find(to, { exact: true });
  if (!recipients.some((recipient) => recipient.sessionId === sessionId)) {
    throw new ConferError('wrong_role', `a report goes to the planner or the reviewer, and ${to} is neither`, {
      hint: 'leave the recipient out',
    });
  }
}
