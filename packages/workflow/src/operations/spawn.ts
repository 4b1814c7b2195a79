import { realpathSync, statSync } from 'node:fs';
import { absolutePath, findProgram, oneLine, shorten } from '@confer/host';
import { maskSecrets } from '@confer/masking';
import { ConferError, type RoleConfig, type SpawnInput, type SpawnOutput, type WorkflowConfig } from '@confer/protocol';
import type { WorkflowContext } from '../context.js';
import { inspectRepository } from '../git/worktrees.js';
import { resolveRole } from '../handoffs/agents.js';
import { describeSender, send } from '../handoffs/messages.js';
import type { Run } from '../rules/rules.js';
import { type Caller, identify } from '../state/caller.js';
import { describeGrant, type Grant, readGrant, withLimits, writeGrant } from '../state/grant.js';
import { newId, newMessageId, sha256 } from '../state/ids.js';
import { type Draft, loadTree, transact } from '../state/streams.js';
import type { Member, Tree } from '../state/tree.js';
import { ensureSupervisor } from '../supervisor/start.js';
import { watchTree } from './wait.js';

const TITLE_CHARACTERS = 24;
/** An agent that fails does so at once; one that is silent for this long after starting counts as launched. */
const LAUNCH_SECONDS = 10;

/** Records a new session, or a workflow and its planner, and returns once its agent has started or the time is up. */
export async function spawn(context: WorkflowContext, input: SpawnInput): Promise<SpawnOutput> {
  const { requestId: given = newId(), as, timeout = Infinity, ...request } = input;
  const deadline = performance.now() + timeout * 1000;
  const caller = await identify(context, as);
  const requestId = given.toLowerCase();
  const { worktreeMode = 'none', workflow } = input;
  const treeId = caller.insideTree ?? requestId;
  const before = await loadTree(context, treeId);
  const parent = before.sessions.get(caller.id);

  const lead = resolveRole(context, workflow?.roles?.plan, leadRole(context, input, caller, parent));
  const other = (role: 'exec' | 'review'): RoleConfig =>
    resolveRole(context, workflow?.roles?.[role], { agent: lead.agent, model: null, effort: null });
  const config: WorkflowConfig | undefined = workflow && {
    plan: lead,
    exec: other('exec'),
    review: workflow.review ? other('review') : undefined,
    reviewEnabled: workflow.review === true,
    worktreeMode,
    splitTasks: workflow.splitTasks || undefined,
  };
  const fingerprint = sha256(JSON.stringify([caller.id, request]));
  const earlier = (tree: Tree): Member | undefined =>
    tree.sessions.get(tree.runs.get(requestId)?.plannerId ?? requestId);

  const { grant, leftOut } =
    caller.insideTree || earlier(before)
      ? { grant: readGrant(context, treeId), leftOut: [] }
      : await newGrant(context, input);
  const kinds = [lead, config?.exec, config?.review].flatMap((role) => role?.agent ?? []);
  const notices = [...describeGrant(context, grant, kinds, Boolean(workflow)), ...leftOut];
  for (const stage of notices) context.onProgress?.({ stage, milestone: true });
  context.signal?.throwIfAborted();
  if (!caller.insideTree && !earlier(before)) writeGrant(context, treeId, grant);

  const { tree, result: sessionId } = await transact(context, treeId, (draft) => {
    const known = earlier(draft);
    if (known?.request === fingerprint) return known.id;
    if (known)
      throw new ConferError('conflict', `the request id ${requestId} was already used for another request`, {
        hint: 'choose a new id, or leave it out',
      });
    if (parent) checkNested(context, draft, parent, input, grant);
    const id = config ? newId() : requestId;
    const name =
      input.title ?? (config ? 'Plan · Execute' : shorten(oneLine(maskSecrets(input.task)), TITLE_CHARACTERS));
    draft.add('session', {
      ...{
        id,
        name,
        kind: lead.agent,
        model: lead.model,
        effort: lead.effort,
        parentId: caller.id,
        request: fingerprint,
      },
      depth: (parent?.depth ?? 0) + 1,
      access: config ? 'read' : (parent?.access ?? 'edit'),
      workspace: worktreeMode === 'none' ? (parent?.workspace ?? null) : id,
      member: config && { runId: requestId, role: 'planner' },
    });
    start(draft, caller, id, input.task, config && { id: requestId, config });
    return id;
  });
  notices.push(...(await ensureSupervisor(context, tree, caller)));
  const hasStarted = await waitForLaunch(context, { treeId, sessionId, requestId }, deadline);
  if (!hasStarted)
    notices.push(`after ${timeout} s it is still starting; do not spawn it again, but watch: vstat ${sessionId}`);
  return {
    requestId,
    sessionId,
    workflowId: config ? requestId : null,
    kind: lead.agent,
    model: lead.model,
    effort: lead.effort,
    worktreeMode,
    notices,
  };
}

function start(
  draft: Draft,
  caller: Caller,
  to: string,
  task: string,
  workflow?: { id: string; config: WorkflowConfig },
): void {
  if (!workflow) {
    draft.add('message', { id: newMessageId(), to, origin: describeSender(caller), text: task, action: 'start' });
    return;
  }
  draft.add('workflow', { ...workflow, ownerId: caller.id, plannerId: to, prompt: task });
  const run = draft.runs.get(workflow.id) as Run;
  send(draft, run, to, describeSender(caller, run, 'owner'), 'start', task);
}

/** By default the caller's own agent, and else the first that is installed. */
function leadRole(context: WorkflowContext, input: SpawnInput, caller: Caller, parent: Member | undefined): RoleConfig {
  const installed = context.adapters
    .filter((adapter) => adapter.run && findProgram(adapter, context.host))
    .map(({ kind }) => kind);
  const agent = installed.includes(caller.kind)
    ? caller.kind
    : (installed[0] ?? context.adapters.find(({ run }) => run)?.kind ?? '');
  const choice = { ...input, agent: input.agent ?? input.workflow?.roles?.plan?.agent };
  return resolveRole(context, choice, { agent, model: parent?.model ?? null, effort: parent?.effort ?? null });
}

async function newGrant(context: WorkflowContext, input: SpawnInput): Promise<{ grant: Grant; leftOut: string[] }> {
  const { allow = [], setup, worktreeMode = 'none' } = input;
  const folder = absolutePath(context, input.cwd ?? '.');
  if (!statSync(folder, { throwIfNoEntry: false })?.isDirectory())
    throw new ConferError('validation_error', `${folder} is not a directory`);
  if (setup && worktreeMode === 'none')
    throw new ConferError('validation_error', 'a setup command prepares worktrees, and none was asked for', {
      hint: 'add --worktree',
    });
  const cwd = realpathSync(folder);
  const { repository, leftOut = [] } = worktreeMode === 'none' ? {} : await inspectRepository(context, cwd);
  return { grant: { cwd, allow, setup, repository, limits: withLimits(context.config.spawn, input.limits) }, leftOut };
}

/** A launched session passes on what it has, and no more. */
function checkNested(
  context: WorkflowContext,
  tree: Tree,
  parent: Member,
  input: SpawnInput,
  { limits, repository }: Grant,
): void {
  const forbid = (what: string): never => {
    throw new ConferError('forbidden', `a launched session cannot ${what}`, { hint: 'ask the user to run this' });
  };
  if (input.allow?.length || input.setup || Object.values(input.limits ?? {}).some(Boolean))
    forbid('give permissions, limits or a setup command');
  if (input.cwd && absolutePath(context, input.cwd) !== parent.launch.cwd) forbid('spawn in another directory');
  if (input.workflow && parent.access === 'read') forbid('start an executor when it may only read itself');
  if ((input.worktreeMode ?? 'none') !== 'none' && !repository) forbid('make worktrees unless its own spawn had one');
  const raise = (flag: string): string => `the user can raise it: vflow resume ${tree.id} ${flag} <N>`;
  if (parent.depth >= limits.maxDepth)
    throw new ConferError('limit', `sessions may be spawned ${limits.maxDepth} deep`, { hint: raise('--max-depth') });
  if (
    [...tree.sessions.values()].filter(({ parentId, request }) => parentId === parent.id && request).length >=
    limits.maxChildren
  ) {
    throw new ConferError('limit', `one session may spawn ${limits.maxChildren} others`, {
      hint: raise('--max-children'),
    });
  }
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
  const hint = `once that is mended: vflow resume ${requestId}`;
  if (turns === 1 && lastEnd?.outcome === 'failed')
    throw new ConferError('unavailable', `${kind} could not be launched: ${lastEnd.error}`, { hint });
  if (tree.isBusy && !supervised) throw new ConferError('unavailable', 'the supervisor did not start', { hint });
  return true;
}
