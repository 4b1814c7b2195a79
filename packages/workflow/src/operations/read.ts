// The operations that only read a workflow. They are for its members.

import { maskSecrets } from '@confer/masking';
import { type AboutWorkflow, ConferError, type Report, type WorkflowLog, type WorkflowStatus } from '@confer/protocol';
import type { WorkflowContext } from '../context.js';
import { requireMember } from '../handoffs/decide.js';
import { formatMessage } from '../handoffs/messages.js';
import type { Run } from '../rules/rules.js';
import { identify } from '../state/caller.js';
import { isSupervised } from '../state/lease.js';
import type { Tree } from '../state/tree.js';
import { type FoundWorkflow, findWorkflow } from '../views/find.js';
import { describeWorkflow } from '../views/status.js';

export async function findOwnWorkflow(
  context: WorkflowContext,
  { as, workflow }: AboutWorkflow,
): Promise<FoundWorkflow> {
  const caller = await identify(context, as);
  const found = await findWorkflow(context, caller, workflow);
  requireMember(found.tree, found.run, caller);
  return found;
}

export async function workflowStatus(context: WorkflowContext, input: AboutWorkflow): Promise<WorkflowStatus> {
  const { tree, run } = await findOwnWorkflow(context, input);
  return describeWorkflow(tree, run, await isSupervised(context, tree));
}

export async function workflowLog(context: WorkflowContext, input: AboutWorkflow): Promise<WorkflowLog> {
  const { tree, run } = await findOwnWorkflow(context, input);
  return { runId: run.id, handoffs: listHandoffs(tree, run) };
}

export function listHandoffs(tree: Tree, run: Run): WorkflowLog['handoffs'] {
  const runs = new Map([run, ...tree.tasksOf(run)].map((each) => [each.id, each]));
  return tree.history.flatMap(({ by, text, ...handoff }) => {
    const own = runs.get(handoff.runId);
    return own ? { ...handoff, task: own.task?.name ?? null, sessionId: by, text: maskSecrets(text) } : [];
  });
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
