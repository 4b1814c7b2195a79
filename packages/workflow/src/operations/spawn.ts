import { ConferError, type SpawnInput, type SpawnOutput } from '@confer/protocol';
import type { WorkflowContext } from '../context.js';
import { titleFrom } from '../handoffs/names.js';
import { identify } from '../state/caller.js';
import { SELF } from '../state/entries.js';
import { describeGrant, readGrant, writeGrant } from '../state/grant.js';
import { newId, sha256 } from '../state/ids.js';
import type { Member } from '../state/member.js';
import { loadTree, transact } from '../state/streams.js';
import type { Tree } from '../state/tree.js';
import { ensureSupervisor } from '../supervisor/start.js';
import { chooseAgents } from './spawn-agents.js';
import { addSpawn, hasCheck, type Order } from './spawn-entries.js';
import { waitForLaunch } from './spawn-launch.js';
import { checkNested, newGrant } from './spawn-rights.js';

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
    return addSpawn(draft, order);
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
