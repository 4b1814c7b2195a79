// Workflows as the person who owns this machine may look at them, from anywhere.

import { oneLine, type Page, pageOf, shorten } from '@confer/host';
import type { Timeline, WorkflowSummaries } from '@confer/protocol';
import type { WorkflowContext } from '../context.js';
import { USER } from '../state/entries.js';
import { isSupervised } from '../state/lease.js';
import { openFirst, readOverview, workflowsIn } from '../state/overview.js';
import { currentStatus } from '../views/branches.js';
import { findWorkflow, loadWorkflows } from '../views/find.js';
import { listHandoffs } from '../views/log.js';
import { describeWorkflow } from '../views/status.js';

/** Open ones first, and then the newest. */
export async function browseWorkflows(context: WorkflowContext, page: Page): Promise<WorkflowSummaries> {
  const all = openFirst(workflowsIn(await readOverview(context)).filter(({ parentId }) => !parentId));
  const { items, nextOffset } = pageOf(all, page);
  const workflows: WorkflowSummaries['workflows'] = [];
  for (const { tree, run } of await loadWorkflows(context, items)) {
    const { run: view, prompt, stalled } = describeWorkflow(tree, run, await isSupervised(context, tree));
    const { id, state, round, updatedAt, next } = view;
    workflows.push({ id, state, round, updatedAt, next, stalled, title: shorten(oneLine(prompt), 120) });
  }
  return { workflows, total: all.length, nextOffset };
}

export async function workflowTimeline(
  context: WorkflowContext,
  input: Page & { workflow: string },
): Promise<Timeline> {
  const { tree, run } = await findWorkflow(context, { id: USER, name: 'User', kind: 'terminal' }, input.workflow);
  const { items, nextOffset } = pageOf(listHandoffs(tree, run), input);
  return { ...(await currentStatus(context, { tree, run })), handoffs: items, nextOffset };
}
