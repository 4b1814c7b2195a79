import { ConferError, type ResumeWorkflowInput, type ResumeWorkflowOutput } from '@confer/protocol';
import type { WorkflowContext } from '../context.js';
import { findRoles } from '../handoffs/decide.js';
import { perform } from '../handoffs/moves.js';
import { isOpen, judge } from '../rules/rules.js';
import { identify } from '../state/caller.js';
import { USER } from '../state/entries.js';
import { describeGrant, readGrant, withLimits, writeGrant } from '../state/grant.js';
import { transact } from '../state/streams.js';
import type { Tree } from '../state/tree.js';
import { ensureSupervisor } from '../supervisor/start.js';
import { findPlainSpawn, findWorkflow } from '../views/find.js';

/** Carries on after a block or a crash, with more permissions or higher limits if given. Also takes a plain spawn's session. */
export async function resume(context: WorkflowContext, input: ResumeWorkflowInput): Promise<ResumeWorkflowOutput> {
  const caller = await identify(context, input.as);
  const { workflow: reference, allow = [], limits, text = '' } = input;
  const plain = reference === undefined ? undefined : await findPlainSpawn(context, reference);
  const found = plain ? undefined : await findWorkflow(context, caller, reference);
  const tree = found?.tree ?? (plain?.tree as Tree);
  const isOwner = found
    ? findRoles(tree, found.run, caller.id).includes('owner')
    : [USER, plain?.session.parentId].includes(caller.id);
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
    const session = draft.sessions.get(plain?.session.id ?? '');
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
  return { id: found?.run.id ?? plain?.session.id ?? '', workflowId: found?.run.id ?? null, resumed, notices };
}
