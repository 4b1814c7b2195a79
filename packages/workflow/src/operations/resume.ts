import { ConferError, type ResumeWorkflowInput, type ResumeWorkflowOutput } from '@confer/protocol';
import { isStale } from '@confer/protocol/internal';
import type { WorkflowContext } from '../context.js';
import { describeSender } from '../handoffs/messages.js';
import { perform, remind, systemMove } from '../handoffs/moves.js';
import { replaceMember, replacePlainSession } from '../handoffs/replace.js';
import { handBack, handBackToSession } from '../handoffs/verdicts.js';
import { isAllowed } from '../rules/rules.js';
import { isOpen, type Run } from '../rules/run.js';
import { type Caller, identify } from '../state/caller.js';
import { describeGrant, type Grant, readGrant, withLimits, writeGrant } from '../state/grant.js';
import { newMessageId } from '../state/ids.js';
import type { Member } from '../state/member.js';
import { type Draft, transact } from '../state/streams.js';
import { ensureSupervisor } from '../supervisor/start.js';
import { currentStatus } from '../views/branches.js';
import { findPlainSpawn, findWorkflow } from '../views/find.js';
import { describeResult } from '../views/session-result.js';
import { findWork, isOwner, type Work } from '../views/work.js';
import { planPlainReplacement, planReplacements } from './replacements.js';

/**
 * Carries on after a block or a crash, with more permissions, higher limits or other agents if given. Completed work
 * that has changed since is checked and reviewed again. It also takes a plain spawn's session.
 */
export async function resume(context: WorkflowContext, input: ResumeWorkflowInput): Promise<ResumeWorkflowOutput> {
  const caller = await identify(context, input.as);
  const work = await findWork(context, caller, await findId(context, caller, input.workflow));
  if (!isOwner(work, caller))
    throw new ConferError('wrong_role', 'wrong role: resume is for the owner', {
      hint: 'the planner can carry on with a dispatch',
    });
  const grant = widenGrant(work, caller, input);
  const saveGrant = (): void => {
    if (grant !== work.grant) writeGrant(context, work.tree.id, grant);
  };
  const resumption = { context, caller, input, saveGrant };
  const { tree, result } = await (work.run
    ? resumeRun(resumption, work, work.run)
    : resumeSession(resumption, work, work.session));

  const kinds = [...tree.sessions.values()].flatMap(({ kind, replacedBy }) => (replacedBy ? [] : kind));
  const hasChanged = Boolean(input.allow?.length || input.check?.length || result.notices.length > 0);
  const notices = [
    ...result.notices,
    ...(hasChanged ? describeGrant(context, grant, kinds, work.run !== undefined) : []),
    ...(await ensureSupervisor(context, tree, caller)),
  ];
  return { id: result.id, workflowId: work.run?.id ?? null, resumed: result.resumed, notices };
}

/** Without a reference it is the one open workflow, as for any move. */
async function findId(context: WorkflowContext, caller: Caller, reference: string | undefined): Promise<string> {
  const plain = reference === undefined ? undefined : await findPlainSpawn(context, reference);
  return plain?.session.id ?? (await findWorkflow(context, caller, reference)).run.id;
}

function widenGrant(
  { grant, run, session }: Work,
  caller: Caller,
  { allow = [], limits, check }: ResumeWorkflowInput,
): Grant {
  if (allow.length === 0 && !check && !Object.values(limits ?? {}).some(Boolean)) return grant;
  if (caller.insideTree)
    throw new ConferError('forbidden', 'a launched session cannot change permissions, limits or checks', {
      hint: 'ask the user to',
    });
  if (check && (check.length === 0 || !(run?.verification?.hasCheck ?? session?.hasCheck)))
    throw new ConferError('validation_error', 'a check can be changed, but not added or removed later', {
      hint: 'vspawn decides whether there is one',
    });
  const allowed = [...new Set([...grant.allow, ...allow])];
  return { ...grant, allow: allowed, limits: withLimits(grant.limits, limits), checks: check ?? grant.checks };
}

interface Resumption {
  context: WorkflowContext;
  caller: Caller;
  input: ResumeWorkflowInput;
  /** Called once nothing can refuse the request any more. */
  saveGrant(): void;
}

type Resumed = ReturnType<typeof transact<{ id: string; resumed: string[]; notices: string[] }>>;

async function resumeRun({ context, caller, input, saveGrant }: Resumption, { tree }: Work, found: Run): Resumed {
  const { run: view } = await currentStatus(context, { tree, run: found });
  const reopens = found.state === 'completed' && !found.task && (isStale(view) || input.check !== undefined);
  if (!isOpen(found) && !tree.isBusy && !reopens)
    throw new ConferError('wrong_state', `wrong state: the workflow is ${found.state}`);
  const { replacements, notices } = await planReplacements(context, caller, { tree, run: found }, input.roles);
  saveGrant();
  const { limits } = readGrant(context, tree.id);

  return transact(context, tree.id, (draft) => {
    const run = draft.runs.get(found.id) as Run;
    for (const replacement of replacements) replaceMember(draft, replacement, caller.id);
    // The planner and the reviewer serve all tasks, so a new one gets all of them going again.
    const scope = replacements.some(({ role }) => role !== 'executor') ? draft.overallOf(run) : run;
    const runs = draft.withTasks(scope);
    if (reopens) systemMove(draft, run, 'recheck', '');
    if (input.check)
      for (const each of runs.filter((one) => isOpen(one) || one === run))
        systemMove(draft, each, 'recheck', '', { checksChanged: true });

    const { text = '' } = input;
    const blocked = runs.filter((each) => (isOpen(each) || reopens) && isAllowed(each, 'resume', ['owner']));
    for (const each of blocked) {
      perform(draft, each, { action: 'resume', role: 'owner', by: caller, text });
      handBack(draft, each, limits);
    }
    // The owner's words are not dropped just because nothing was blocked.
    if (text && blocked.length === 0) remind(draft, run, describeSender(caller, run, 'owner'), text);
    return { id: run.id, resumed: blocked.map(({ id }) => id), notices };
  });
}

async function resumeSession(
  { context, caller, input, saveGrant }: Resumption,
  { tree }: Work,
  found: Member,
): Resumed {
  const { replacement, notices } = await planPlainReplacement(context, found, input.roles);
  const { check } = await describeResult(context, tree, found, true);
  const mustCheck = check?.status === 'stale' || input.check !== undefined;
  saveGrant();

  return transact(context, tree.id, (draft) => {
    const old = draft.sessions.get(found.id) as Member;
    const session = replacement ? replacePlainSession(draft, old, replacement.config, replacement.briefing) : old;
    if (!replacement && !session.running) carryOn(draft, session, mustCheck);
    if (input.text) {
      const origin = describeSender(caller);
      draft.add('message', { id: newMessageId(), to: session.id, origin, action: 'tell', text: input.text });
    }
    return { id: session.id, resumed: [], notices };
  });
}

function carryOn(draft: Draft, session: Member, mustCheck: boolean): void {
  const { id, lastEnd, turn, awaitsCheck, check } = session;
  if (lastEnd?.outcome !== 'done' || (lastEnd.denied && !check?.passed)) draft.add('requeue', { messageIds: turn });
  else if (mustCheck) draft.add('check_due', { sessionId: id });
  else if (!awaitsCheck && draft.waitingFor(id).length === 0) handBackToSession(draft, session);
}
