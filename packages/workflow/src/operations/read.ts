// The operations that only read a workflow. They are for its members.

import { type AboutWorkflow, ConferError, type Report, type WorkflowLog, type WorkflowStatus } from '@confer/protocol';
import type { WorkflowContext } from '../context.js';
import { findRoles, requireMember } from '../handoffs/decide.js';
import { formatMessage } from '../handoffs/messages.js';
import { type Caller, identify } from '../state/caller.js';
import { currentStatus } from '../views/branches.js';
import { type FoundWorkflow, findWorkflow } from '../views/find.js';
import { listHandoffs } from '../views/log.js';
import { listWorkHere } from '../views/work.js';

export async function findOwnWorkflow(
  context: WorkflowContext,
  { as, workflow }: AboutWorkflow,
): Promise<FoundWorkflow> {
  const caller = await identify(context, as);
  const found = await findWorkflow(context, caller, workflow).catch(async (error: unknown) => {
    const hasNoneOpen = workflow === undefined && ConferError.is(error) && error.code === 'not_found';
    return (hasNoneOpen && (await findLatestHere(context, caller))) || Promise.reject(error);
  });
  requireMember(found.tree, found.run, caller);
  return found;
}

/** Looking, unlike a move, is of use after the end too. */
async function findLatestHere(context: WorkflowContext, { id }: Caller): Promise<FoundWorkflow | undefined> {
  for await (const { tree, run } of listWorkHere(context, () => true)) {
    if (run && findRoles(tree, run, id).length > 0) return { tree, run };
  }
  return undefined;
}

export async function workflowStatus(context: WorkflowContext, input: AboutWorkflow): Promise<WorkflowStatus> {
  return statusWithUsage(context, await findOwnWorkflow(context, input));
}

export async function statusWithUsage(context: WorkflowContext, found: FoundWorkflow): Promise<WorkflowStatus> {
  const status = await currentStatus(context, found);
  const members = [status.planner, status.executor, status.reviewer, ...status.tasks.map(({ executor }) => executor)];
  const ids = members.flatMap((member) => member?.sessionId ?? []);
  return { ...status, usage: await (await context.sessionLookup()).usageOf(ids) };
}

export async function workflowLog(context: WorkflowContext, input: AboutWorkflow): Promise<WorkflowLog> {
  const { tree, run } = await findOwnWorkflow(context, input);
  return { runId: run.id, handoffs: listHandoffs(tree, run) };
}

export async function readReport(
  context: WorkflowContext,
  input: AboutWorkflow & { messageId?: string },
): Promise<Report> {
  const { tree, run } = await findOwnWorkflow(context, input);
  const report = run.history.findLast(
    ({ action, messageId }) => action === 'report' && messageId === (input.messageId ?? messageId),
  );
  const message = tree.messages.get(report?.messageId ?? '');
  if (!report || !message)
    throw new ConferError('not_found', `workflow ${run.id} has no such report`, { hint: `vflow log ${run.id}` });
  return {
    messageId: message.id,
    runId: run.id,
    round: report.round,
    wire: formatMessage(message),
    origin: message.origin,
  };
}
