// Works out who takes over from whom, and reads the old sessions' briefings, before anything is recorded.
import { messageOf } from '@confer/host';
import { ConferError, type ResumeWorkflowInput, type RoleChoice, type RoleConfig } from '@confer/protocol';
import type { WorkflowContext } from '../context.js';
import { defaultAgent, isSelf, resolveRole, selfRole } from '../handoffs/agents.js';
import type { Replacement } from '../handoffs/replace.js';
import type { MemberRole } from '../rules/run.js';
import { holderOf, isOpen, MEMBER_ROLES, type Run } from '../rules/run.js';
import type { Caller } from '../state/caller.js';
import { ROLE_KEYS, SELF, USER } from '../state/entries.js';
import type { Member } from '../state/member.js';
import type { Tree } from '../state/tree.js';
import type { FoundWorkflow } from '../views/find.js';

type Roles = ResumeWorkflowInput['roles'];

export async function planReplacements(
  context: WorkflowContext,
  caller: Caller,
  { tree, run }: FoundWorkflow,
  roles: Roles = {},
): Promise<{ replacements: Replacement[]; notices: string[] }> {
  const replacements: Replacement[] = [];
  const notices: string[] = [];
  for (const role of MEMBER_ROLES) {
    const choice = roles[ROLE_KEYS[role]];
    if (!isChosen(choice)) continue;
    for (const each of runsWithRole(tree, run, role)) {
      const config = chooseAgent(context, caller, each, role, choice);
      const oldId = holderOf(each, role);
      const hasTranscript = oldId !== null && oldId !== USER && config.agent !== SELF;
      const briefing = hasTranscript
        ? await brief(context, oldId, tree.sessions.get(oldId)?.launch.cwd, notices)
        : undefined;
      replacements.push({ runId: each.id, role, config, briefing });
      const who = role === 'executor' && each.task ? `the executor of ${each.task.name}` : `the ${role}`;
      notices.push(`${who} is now ${describeAgent(config)}`);
    }
  }
  return { replacements, notices };
}

export async function planPlainReplacement(
  context: WorkflowContext,
  { id, kind: agent, model, effort, launch }: Member,
  { exec, plan, review }: Roles = {},
): Promise<{ replacement?: Pick<Replacement, 'config' | 'briefing'>; notices: string[] }> {
  if (isChosen(plan) || isChosen(review))
    throw new ConferError('validation_error', 'a plain spawn has no planner or reviewer', { hint: 'use --agent' });
  if (!isChosen(exec)) return { notices: [] };
  const config = resolveRole(context, exec, { agent, model, effort });
  const notices = [`a new session of ${describeAgent(config)} takes over`];
  return { replacement: { config, briefing: await brief(context, id, launch.cwd, notices) }, notices };
}

function isChosen(choice: RoleChoice | undefined): choice is RoleChoice {
  return Object.values(choice ?? {}).some(Boolean);
}

/** The planner and the reviewer belong to the whole of a split workflow, and executors to its tasks. */
function runsWithRole(tree: Tree, run: Run, role: MemberRole): Run[] {
  if (role === 'reviewer' && !run.config.reviewEnabled)
    throw new ConferError('validation_error', 'this workflow has no review');
  if (role !== 'executor') return [tree.overallOf(run)];
  const tasks = tree.tasksOf(run).filter(isOpen);
  const blocked = tasks.filter(({ state }) => state === 'blocked');
  if (blocked.length > 0) return blocked;
  return tasks.length > 0 ? tasks : [run];
}

function chooseAgent(
  context: WorkflowContext,
  caller: Caller,
  run: Run,
  role: MemberRole,
  choice: RoleChoice,
): RoleConfig {
  if (role === 'planner' && isSelf(choice)) return selfRole(caller, choice);
  const current = run.config[ROLE_KEYS[role]] ?? run.config.plan;
  return resolveRole(
    context,
    choice,
    current.agent === SELF ? { ...current, agent: defaultAgent(context, caller) } : current,
  );
}

/** A session that met its limit in its first turn may have saved nothing, and is replaced all the same. */
async function brief(
  context: WorkflowContext,
  session: string,
  cwd: string | undefined,
  notices: string[],
): Promise<string | undefined> {
  try {
    return (await (await context.sessionLookup()).brief({ session, cwd })).text;
  } catch (error) {
    notices.push(`the new session gets no briefing on the old one: ${messageOf(error)}`);
    return undefined;
  }
}

function describeAgent({ agent, model, effort }: RoleConfig): string {
  return [agent === SELF ? 'you' : agent, model && `model ${model}`, effort && `effort ${effort}`]
    .filter(Boolean)
    .join(', ');
}
