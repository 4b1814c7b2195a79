// What a spawn adds to the journal: a session and its task, or a workflow and its planner.
import { oneLine, shorten } from '@confer/host';
import { maskSecrets } from '@confer/masking';
import type { SpawnInput, WorkflowConfig } from '@confer/protocol';
import { describeSender, send } from '../handoffs/messages.js';
import { memberName, titleFrom } from '../handoffs/names.js';
import type { Definition, Run } from '../rules/run.js';
import type { Caller } from '../state/caller.js';
import { SELF } from '../state/entries.js';
import type { Grant } from '../state/grant.js';
import { newId, newMessageId } from '../state/ids.js';
import type { Member } from '../state/member.js';
import type { Draft } from '../state/streams.js';
import type { Agents } from './spawn-agents.js';

const NAME_CHARACTERS = 24;

/** A request, with all that has been decided about it. */
export interface Order extends Agents {
  id: string;
  /** A hash of the request, by which a retry is told from another use of its id. */
  fingerprint: string;
  input: SpawnInput;
  caller: Caller;
  /** The launched session that asks. */
  parent: Member | undefined;
  grant: Grant;
}

/** Gives the id of the session that leads. */
export function addSpawn(draft: Draft, order: Order): string {
  return order.config ? addWorkflow(draft, order, order.config) : addPlainSession(draft, order);
}

/** What a member spawns in its own directory is checked along with the member's work. */
export function hasCheck({ grant, parent, input: { worktreeMode = 'none' } }: Order): boolean {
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
