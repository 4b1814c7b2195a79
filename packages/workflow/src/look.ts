// The operations that only read a workflow. They are for its members.

import { maskSecrets } from '@confer/masking';
import { type AboutWorkflow, ConferError, type Report, type WorkflowLog, type WorkflowStatus } from '@confer/protocol';
import type { Context } from '@confer/sessions';
import { identify } from './caller.js';
import { requireMember } from './decide.js';
import { type Found, findWorkflow } from './find.js';
import { wireOf } from './letters.js';
import type { Run } from './rules.js';
import { statusOf } from './status.js';
import { isSupervised } from './supervisor/lease.js';
import type { Tree } from './tree.js';

export async function ownWorkflow(context: Context, { as, workflow }: AboutWorkflow): Promise<Found> {
  const caller = await identify(context, as);
  const found = await findWorkflow(context, caller, workflow);
  requireMember(found.tree, found.run, caller);
  return found;
}

export async function workflowStatus(context: Context, input: AboutWorkflow): Promise<WorkflowStatus> {
  const { tree, run } = await ownWorkflow(context, input);
  return statusOf(tree, run, await isSupervised(context, tree));
}

export async function workflowLog(context: Context, input: AboutWorkflow): Promise<WorkflowLog> {
  const { tree, run } = await ownWorkflow(context, input);
  return { runId: run.id, handoffs: handoffsOf(tree, run) };
}

export function handoffsOf(tree: Tree, run: Run): WorkflowLog['handoffs'] {
  const runs = new Map([run, ...tree.tasksOf(run)].map((each) => [each.id, each]));
  return tree.history.flatMap(({ by, text, ...handoff }) => {
    const own = runs.get(handoff.runId);
    return own ? { ...handoff, task: own.task?.name ?? null, sessionId: by, text: maskSecrets(text) } : [];
  });
}

export async function readReport(context: Context, input: AboutWorkflow & { messageId?: string }): Promise<Report> {
  const { tree, run } = await ownWorkflow(context, input);
  const report = run.history.findLast(
    ({ action, messageId }) => action === 'report' && messageId === (input.messageId ?? messageId),
  );
  const letter = tree.messages.get(report?.messageId ?? '');
  if (!report || !letter)
    throw new ConferError('not_found', `workflow ${run.id} has no such report`, { hint: `vflow log ${run.id}` });
  return { messageId: letter.id, runId: run.id, round: report.round, wire: wireOf(letter), origin: letter.origin };
}
