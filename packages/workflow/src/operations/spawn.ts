import { oneLine, shorten } from '@confer/host';
import { maskSecrets } from '@confer/masking';
import { ConferError, type RoleConfig, type SpawnInput, type SpawnOutput, type WorkflowConfig } from '@confer/protocol';
import type { WorkflowContext } from '../context.js';
import { defaultAgent, isSelf, resolveRole, selfRole } from '../handoffs/agents.js';
import { describeSender, send } from '../handoffs/messages.js';
import { memberName, titleFrom } from '../handoffs/names.js';
import { resumeCommand } from '../handoffs/remedies.js';
import type { Definition, Run } from '../rules/rules.js';
import { type Caller, identify } from '../state/caller.js';
import { SELF } from '../state/entries.js';
import { describeGrant, type Grant, readGrant, writeGrant } from '../state/grant.js';
import { newId, newMessageId, sha256 } from '../state/ids.js';
import { type Draft, loadTree, transact } from '../state/streams.js';
import type { Member, Tree } from '../state/tree.js';
import { ensureSupervisor } from '../supervisor/start.js';
import { checkNested, newGrant } from './spawn-rights.js';
import { watchTree } from './wait.js';

const NAME_CHARACTERS = 24;
/** An agent that fails does so at once; one that is silent for this long after starting counts as launched. */
const LAUNCH_SECONDS = 10;

/** A request, with all that has been decided about it. */
interface Order {
  id: string;
  fingerprint: string;
  input: SpawnInput;
  caller: Caller;
  /** The launched session that asks. */
  parent: Member | undefined;
  grant: Grant;
  lead: RoleConfig;
  config: WorkflowConfig | undefined;
}

/** Records a new session, or a workflow and its planner, and returns once its agent has started or the time is up. */
export async function spawn(context: WorkflowContext, asked: SpawnInput): Promise<SpawnOutput> {
  const { requestId: given = newId(), as, timeout = Infinity, ...request } = asked;
  const deadline = performance.now() + timeout * 1000;
  const caller = await identify(context, as);
  const requestId = given.toLowerCase();
  const treeId = caller.insideTree ?? requestId;
  const before = await loadTree(context, treeId);
  const parent = before.sessions.get(caller.id);
  const { lead, config } = chooseAgents(context, asked, caller, parent);
  const { input, warnings } = await withBriefing(context, asked, parent);

  const isNewTree = !caller.insideTree && !findEarlier(before, requestId);
  const { grant, leftOut } = isNewTree
    ? await newGrant(context, input)
    : { grant: readGrant(context, treeId), leftOut: [] };
  const kinds = [lead, config?.exec, config?.review].flatMap((role) => role?.agent ?? []);
  const fingerprint = sha256(JSON.stringify([caller.id, request]));
  const order: Order = { id: requestId, fingerprint, input, caller, parent, grant, lead, config };
  const shown = hasCheck(order) ? grant : { ...grant, checks: [] };
  const notices = [...describeGrant(context, shown, kinds, config !== undefined), ...leftOut, ...warnings];
  for (const stage of notices) context.onProgress?.({ stage, milestone: true });
  context.signal?.throwIfAborted();
  if (isNewTree) writeGrant(context, treeId, grant);

  const { tree, result: sessionId } = await transact(context, treeId, (draft) => {
    const earlier = findEarlier(draft, requestId);
    if (earlier?.fingerprint === fingerprint) return earlier.sessionId;
    if (earlier)
      throw new ConferError('conflict', `the request id ${requestId} was already used for another request`, {
        hint: 'choose a new id, or leave it out',
      });
    if (parent) checkNested(context, draft, parent, input, grant);
    return config ? addWorkflow(draft, order, config) : addPlainSession(draft, order);
  });
  notices.push(...(await ensureSupervisor(context, tree, caller)));
  const hasStarted = lead.agent === SELF || (await waitForLaunch(context, { treeId, sessionId, requestId }, deadline));
  if (!hasStarted)
    notices.push(`after ${timeout} s it is still starting; do not spawn it again, but watch: vstat ${sessionId}`);
  return {
    requestId,
    sessionId,
    workflowId: config ? requestId : null,
    kind: lead.agent,
    model: lead.model,
    effort: lead.effort,
    worktreeMode: input.worktreeMode ?? 'none',
    notices,
  };
}

/** With `from`, the task follows a briefing on that session, and is done where that session worked. */
async function withBriefing(
  context: WorkflowContext,
  input: SpawnInput,
  parent: Member | undefined,
): Promise<{ input: SpawnInput; warnings: string[] }> {
  const { from, task, title } = input;
  if (from === undefined) return { input, warnings: [] };
  const sessions = await context.sessionLookup();
  const { text, cwd, session, warnings } = await sessions.brief({
    session: from,
    cwd: input.cwd ?? parent?.launch.cwd,
  });
  const whole = `${text}\nWhat to do now:\n${task}`;
  return { input: { ...input, task: whole, cwd, title: title ?? titleFrom(session.name) }, warnings };
}

function findEarlier(tree: Tree, requestId: string): { sessionId: string; fingerprint?: string } | undefined {
  const workflow = tree.definitions.get(requestId);
  const session = tree.sessions.get(workflow?.plannerId ?? requestId);
  if (workflow) return { sessionId: workflow.plannerId, fingerprint: workflow.request ?? session?.request };
  return session && { sessionId: session.id, fingerprint: session.request };
}

/** `lead` is the planner, or the agent of a plain spawn. */
function chooseAgents(
  context: WorkflowContext,
  input: SpawnInput,
  caller: Caller,
  parent: Member | undefined,
): Pick<Order, 'lead' | 'config'> {
  const { workflow, worktreeMode = 'none' } = input;
  const plan = workflow?.roles?.plan;
  const inherited = {
    agent: defaultAgent(context, caller),
    model: parent?.model ?? null,
    effort: parent?.effort ?? null,
  };
  const usual = resolveRole(
    context,
    { ...input, agent: input.agent ?? (isSelf(plan) ? workflow?.roles?.exec?.agent : plan?.agent) },
    inherited,
  );
  if (!workflow) return { lead: usual, config: undefined };

  const lead = plan && isSelf(plan) ? selfRole(caller, plan) : resolveRole(context, plan, usual);
  // Where the caller plans, a plain choice of agent and model can only be meant for the others.
  const forOthers = lead.agent === SELF ? usual : { agent: lead.agent, model: null, effort: null };
  const config: WorkflowConfig = {
    plan: lead,
    exec: resolveRole(context, workflow.roles?.exec, forOthers),
    review: workflow.review ? resolveRole(context, workflow.roles?.review, forOthers) : undefined,
    reviewEnabled: workflow.review === true,
    worktreeMode,
    splitTasks: workflow.splitTasks || undefined,
  };
  return { lead, config };
}

/** What a member spawns in its own directory is checked along with the member's work. */
function hasCheck({ grant, parent, input: { worktreeMode = 'none' } }: Order): boolean {
  return Boolean(grant.checks?.length) && (!parent || worktreeMode !== 'none');
}

function addPlainSession(draft: Draft, order: Order): string {
  const { id, input, caller, parent } = order;
  draft.add('session', {
    ...describeLead(order, id),
    name: input.title ?? shorten(oneLine(maskSecrets(input.task)), NAME_CHARACTERS),
    title: input.title ?? titleFrom(input.task),
    access: parent?.access ?? 'edit',
    hasCheck: hasCheck(order) || undefined,
  });
  draft.add('message', {
    id: newMessageId(),
    to: id,
    origin: describeSender(caller),
    text: input.task,
    action: 'start',
  });
  return id;
}

/** Gives the planner's id. */
function addWorkflow(draft: Draft, order: Order, config: WorkflowConfig): string {
  const { id, fingerprint, input, caller, lead } = order;
  const title = input.title ?? titleFrom(input.task);
  const isOwnPlanner = lead.agent === SELF;
  const plannerId = isOwnPlanner ? caller.id : newId();
  const planner = describeLead(order, isOwnPlanner ? id : plannerId);
  if (!isOwnPlanner) {
    const name = input.title ?? memberName(title, 'planner');
    draft.add('session', { ...planner, name, access: 'read', member: { runId: id, role: 'planner' } });
  }
  draft.add('workflow', {
    id,
    config,
    ownerId: caller.id,
    plannerId,
    prompt: input.task,
    title,
    verification: chooseVerification(order, config),
    workspace: planner.workspace,
    request: fingerprint,
  });
  const run = draft.runs.get(id) as Run;
  if (!isOwnPlanner) send(draft, run, plannerId, describeSender(caller, run, 'owner'), 'start', input.task);
  return plannerId;
}

function describeLead(
  { fingerprint, input: { worktreeMode = 'none' }, caller, parent, lead }: Order,
  id: string,
): Pick<Member, 'id' | 'kind' | 'model' | 'effort' | 'parentId' | 'request' | 'depth' | 'workspace'> {
  return {
    id,
    kind: lead.agent,
    model: lead.model,
    effort: lead.effort,
    parentId: caller.id,
    request: fingerprint,
    depth: (parent?.depth ?? 0) + 1,
    workspace: worktreeMode === 'none' ? (parent?.workspace ?? null) : id,
  };
}

/** A workflow is tied to a commit where there is a check, a review of a repository's files, or one branch to merge. */
function chooseVerification(
  order: Order,
  { reviewEnabled, worktreeMode, splitTasks }: WorkflowConfig,
): Definition['verification'] {
  const { repository, snapshot } = order.grant;
  if (hasCheck(order)) return { hasCheck: true };
  const hasOneBranch = worktreeMode === 'shared' || (worktreeMode === 'each' && !splitTasks);
  return hasOneBranch || (reviewEnabled && (repository ?? snapshot)) ? { hasCheck: false } : undefined;
}

/**
 * Waits for the first sign that the agent works, and throws its own error when it does not.
 * False when the deadline came before its start, as a setup command can take minutes.
 */
async function waitForLaunch(
  context: WorkflowContext,
  { treeId, sessionId, requestId }: { treeId: string; sessionId: string; requestId: string },
  deadline: number,
): Promise<boolean> {
  const secondsLeft = (): number => (deadline - performance.now()) / 1000;
  const sessionIn = (tree: Tree): Member => tree.sessions.get(sessionId) as Member;
  const hasStarted = (tree: Tree): boolean => Boolean(sessionIn(tree).launch.program ?? sessionIn(tree).lastEnd);
  const { inTime } = await watchTree(context, treeId, hasStarted, secondsLeft());
  if (!inTime) return false;
  const { tree, supervised } = await watchTree(
    context,
    treeId,
    (current) => Boolean(sessionIn(current).launch.responding ?? sessionIn(current).lastEnd),
    Math.min(LAUNCH_SECONDS, secondsLeft()),
  );
  const { lastEnd, turns, kind } = sessionIn(tree);
  const command = resumeCommand(requestId, lastEnd?.remedy);
  if (turns === 1 && lastEnd?.limited) {
    const hint = lastEnd.remedy ? `to hand it to another agent: ${command}` : `once the limit is over: ${command}`;
    throw new ConferError('limit', lastEnd.error ?? '', { hint });
  }
  const hint = `once that is mended: ${command}`;
  if (turns === 1 && lastEnd?.outcome === 'failed')
    throw new ConferError('unavailable', `${kind} could not be launched: ${lastEnd.error}`, { hint });
  if (tree.isBusy && !supervised) throw new ConferError('unavailable', 'the supervisor did not start', { hint });
  return true;
}
