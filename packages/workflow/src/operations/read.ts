// The operations that only read a workflow. They are for its members.

import { failedWith } from '@confer/host';
import { type AboutWorkflow, ConferError, type Report, type WorkflowLog, type WorkflowStatus } from '@confer/protocol';
import type { WorkflowContext } from '../context.js';
import { findRoles, requireMember } from '../handoffs/decide.js';
import { formatMessage } from '../handoffs/messages.js';
import { isOpen } from '../rules/run.js';
import { type Caller, identify } from '../state/caller.js';
import type { Member } from '../state/member.js';
import { currentStatus } from '../views/branches.js';
import { type FoundWorkflow, findWorkflow } from '../views/find.js';
import { listHandoffs } from '../views/log.js';
import { isOwner, listWorkHere } from '../views/work.js';

export async function findOwnWorkflow(
  context: WorkflowContext,
  { as, workflow }: AboutWorkflow,
): Promise<FoundWorkflow> {
  const caller = await identify(context, as);
  const found = await (workflow === undefined ? findUnnamed(context, caller) : findWorkflow(context, caller, workflow));
  requireMember(found.tree, found.run, caller);
  return found;
}

/**
 * Looking, unlike a move, is of use after the end too, so with none open it is the latest one here. A plain spawn that
 * came after that may be what the caller means: it gets a note or, with no workflow at all, is the error's candidate.
 */
async function findUnnamed(context: WorkflowContext, caller: Caller): Promise<FoundWorkflow> {
  const implied = await findWorkflow(context, caller, undefined).catch((error: unknown) => {
    if (failedWith(error, 'not_found')) return error;
    throw error;
  });
  if (!ConferError.is(implied) && (isOpen(implied.run) || caller.insideTree)) return implied;

  const { workflow, laterSpawn } = await findLatestHere(context, caller);
  const found = ConferError.is(implied) ? workflow : implied;
  if (!laterSpawn) return found ?? Promise.reject(implied);

  const { id, name, kind, launch, updatedAt } = laterSpawn;
  const hint = `the latest work here is a plain spawn; to follow it: vflow wait ${id}`;
  if (found) {
    context.onProgress?.({ stage: `note: this workflow has ended, and ${hint}`, milestone: true });
    return found;
  }
  const candidates = [{ sessionId: id, ref: id, name, kind, cwd: launch.cwd ?? null, updatedAt }];
  throw new ConferError('not_found', 'you are in no open workflow', { hint, candidates });
}

/** The caller's latest workflow here, and their latest plain spawn if that came after it. */
async function findLatestHere(
  context: WorkflowContext,
  caller: Caller,
): Promise<{ workflow?: FoundWorkflow; laterSpawn?: Member }> {
  let laterSpawn: Member | undefined;
  for await (const work of listWorkHere(context, () => true)) {
    const { tree, run, session } = work;
    if (run && findRoles(tree, run, caller.id).length > 0) return { workflow: { tree, run }, laterSpawn };
    if (session && isOwner(work, caller)) laterSpawn ??= session;
  }
  return { laterSpawn };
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
  const reports = run.history.filter(({ action }) => action === 'report');
  const report = input.messageId ? reports.find(({ messageId }) => messageId === input.messageId) : reports.at(-1);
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
