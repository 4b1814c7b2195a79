// Handing a role, or a plain spawn's work, to a new session. It works where the old one did, with the same rights.

import type { RoleConfig } from '@confer/protocol';
import { owedMove } from '../rules/next.js';
import type { MemberRole, Run } from '../rules/run.js';
import { holderOf } from '../rules/run.js';
import { SELF } from '../state/entries.js';
import { newId, newMessageId } from '../state/ids.js';
import type { Member } from '../state/member.js';
import type { Draft } from '../state/streams.js';
import type { Tree } from '../state/tree.js';
import { describeSender, findLastRequest, notify, SYSTEM, send } from './messages.js';
import { memberName, titleOf } from './names.js';

export interface Replacement {
  runId: string;
  role: MemberRole;
  config: RoleConfig;
  /** What the new session is told of the old one. */
  briefing?: string;
}

/** A role that nobody holds yet only gets its new agent. */
export function replaceMember(draft: Draft, { runId, role, config, briefing }: Replacement, callerId: string): void {
  const run = draft.runs.get(runId) as Run;
  const oldId = holderOf(run, role);
  if (config.agent === SELF) {
    draft.add('role', { runId, role, config, holderId: callerId });
    return;
  }
  draft.add('role', { runId, role, config });
  if (!oldId) return;

  const old = draft.sessions.get(oldId);
  const id = old ? addSuccessor(draft, old, config) : addPlanner(draft, run, oldId, config);
  notify(draft, run, id, 'handover', describeHandover(`the ${role}`, `The task was:\n${run.prompt}`, briefing));
  for (const each of draft.withTasks(run)) {
    if (holderOf(each, role) === id) repeatLastRequest(draft, each, oldId, id);
  }
}

export function replacePlainSession(draft: Draft, old: Member, config: RoleConfig, briefing?: string): Member {
  const id = addSuccessor(draft, old, config);
  const task = `Carry on with its task, which was:\n${findFirstTask(draft, old)}`;
  const text = describeHandover('a session', task, briefing);
  draft.add('message', { id: newMessageId(), to: id, origin: describeSender(SYSTEM), action: 'handover', text });
  return draft.sessions.get(id) as Member;
}

function describeHandover(who: string, task: string, briefing = 'It saved nothing that can be read.'): string {
  return `You take over from ${who} that has stopped. Its changes are in your directory.\n\n${briefing}\n\n${task}`;
}

function addSuccessor(draft: Draft, old: Member, { agent: kind, model, effort }: RoleConfig): string {
  const { name, parentId, depth, access, workspace, startsFrom, member, title, hasCheck } = old;
  const inherited = { name, parentId, depth, access, workspace, startsFrom, member, title, hasCheck };
  const id = newId();
  draft.add('session', { ...inherited, id, kind, model, effort, replaces: old.id });
  return id;
}

/** In place of an owner who has been planning itself. */
function addPlanner(draft: Draft, run: Run, ownerId: string, { agent: kind, model, effort }: RoleConfig): string {
  const id = newId();
  draft.add('session', {
    id,
    kind,
    model,
    effort,
    name: memberName(titleOf(run), 'planner'),
    parentId: ownerId,
    depth: 1,
    access: 'read',
    workspace: draft.workspaceOf(run),
    member: { runId: run.id, role: 'planner' },
  });
  return id;
}

/** Sends the new member what the old one was last asked, where that is still owed. */
function repeatLastRequest(draft: Draft, run: Run, oldId: string, id: string): void {
  const unblocked = run.state === 'blocked' ? { ...run, state: run.blockedFrom } : run;
  if (owedMove(unblocked)?.sessionId !== id) return;
  const last = findLastRequest(draft, run, [oldId, id]);
  if (last && draft.queue.has(last)) return;
  // A planner that was its own owner was never asked for the plan.
  const { origin = describeSender(SYSTEM, run), action = 'start', text = run.prompt } = last ?? {};
  send(draft, unblocked, id, origin, action, text);
}

function findFirstTask(tree: Tree, session: Member): string {
  const earlier = tree.sessions.get(session.replaces ?? '');
  if (earlier) return findFirstTask(tree, earlier);
  return (
    [...tree.messages.values()].find(({ action, to }) => action === 'start' && to === session.id)?.text ?? session.name
  );
}
