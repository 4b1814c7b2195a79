// Workflows as the person who owns this machine may look at them, from anywhere.

import { oneLine, type Page, pageOf, shorten } from '@confer/host';
import { maskSecrets } from '@confer/masking';
import type { Timeline, WorkflowDiff, WorkflowStatus, WorkflowSummaries } from '@confer/protocol';
import type { WorkflowContext } from '../context.js';
import { describeMissingReview } from '../rules/replay.js';
import { PERSON } from '../state/caller.js';
import { isSupervised } from '../state/lease.js';
import { openFirst, readOverview, workflowsIn } from '../state/overview.js';
import { streamName } from '../state/streams.js';
import { replayKnown } from '../state/tree.js';
import { findWorkflow, loadWorkflows } from '../views/find.js';
import { listHandoffs } from '../views/log.js';
import { describeWorkflow } from '../views/status.js';
import { findWork } from '../views/work.js';
import { diffOf } from './diff.js';
import { statusWithUsage } from './read.js';

const MAX_DIFF_CHARACTERS = 1_000_000;

/** Open ones first, and then the newest. */
export async function browseWorkflows(context: WorkflowContext, page: Page): Promise<WorkflowSummaries> {
  const all = openFirst(workflowsIn(await readOverview(context)).filter(({ parentId }) => !parentId));
  const { items, nextOffset } = pageOf(all, page);
  const workflows: WorkflowSummaries['workflows'] = [];
  for (const { tree, run } of await loadWorkflows(context, items)) {
    const { run: view, prompt, stalled } = masked(describeWorkflow(tree, run, await isSupervised(context, tree)));
    const { id, state, round, updatedAt, next } = view;
    workflows.push({ id, state, round, updatedAt, next, stalled, title: shorten(oneLine(prompt), 120) });
  }
  return { workflows, total: all.length, nextOffset };
}

export async function workflowTimeline(
  context: WorkflowContext,
  input: Page & { workflow: string },
): Promise<Timeline> {
  const { tree, run } = await findWorkflow(context, PERSON, input.workflow);
  const { items, nextOffset } = pageOf(listHandoffs(tree, run), input);
  const finish = run.history.findLast(({ action }) => action === 'finish');
  const caveat = run.config.reviewEnabled ? null : describeMissingReview(run);
  const report = run.state === 'completed' && finish ? { text: maskSecrets(finish.text), caveat } : null;
  return { ...masked(await statusWithUsage(context, { tree, run })), handoffs: items, report, nextOffset };
}

/** A status gives commands and agents' errors as they were recorded, which will do only on this machine. */
function masked(status: WorkflowStatus): WorkflowStatus {
  const mayHoldSecrets = ['command', 'error'];
  return JSON.parse(JSON.stringify(status), (field, value: unknown) =>
    typeof value === 'string' && mayHoldSecrets.includes(field) ? maskSecrets(value) : value,
  );
}

export async function workflowDiff(context: WorkflowContext, input: { workflow: string }): Promise<WorkflowDiff> {
  const whole = await diffOf(context, await findWork(context, PERSON, input.workflow));
  const result: WorkflowDiff = { ...whole, title: maskSecrets(whole.title), diffs: [], truncated: false };
  let room = MAX_DIFF_CHARACTERS;
  for (const diff of whole.diffs) {
    // Masked before it is cut, since half a secret is not recognised.
    const text = maskSecrets(diff.text);
    result.diffs.push({ ...diff, text: text.slice(0, room).toWellFormed() });
    result.truncated ||= text.length > room;
    room = Math.max(0, room - text.length);
  }
  return result;
}

/** A supervisor's death records nothing, so the feed of changes has to ask. */
export async function listStalledTrees(context: WorkflowContext): Promise<string[]> {
  const stalled: string[] = [];
  for (const [id, { isUnsettled }] of await readOverview(context)) {
    if (!isUnsettled) continue;
    const { tree } = replayKnown(id, await context.store.journal.read(streamName(id), 0));
    if (!(await isSupervised(context, tree))) stalled.push(id);
  }
  return stalled;
}
