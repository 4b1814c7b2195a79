// Which agent, model and effort each role of a new spawn gets.
import type { RoleConfig, SpawnInput, WorkflowConfig } from '@confer/protocol';
import type { WorkflowContext } from '../context.js';
import { defaultAgent, isSelf, resolveRole, selfRole } from '../handoffs/agents.js';
import type { Caller } from '../state/caller.js';
import { SELF } from '../state/entries.js';
import type { Member } from '../state/member.js';

export interface Agents {
  /** The planner, or the agent of a plain spawn. */
  lead: RoleConfig;
  /** Undefined for a plain spawn. */
  config: WorkflowConfig | undefined;
}

export function chooseAgents(
  context: WorkflowContext,
  input: SpawnInput,
  caller: Caller,
  parent: Member | undefined,
): Agents {
  const { workflow, worktreeMode = 'none' } = input;
  const plan = workflow?.roles?.plan;
  const inherited = {
    agent: defaultAgent(context, caller),
    model: parent?.model ?? null,
    effort: parent?.effort ?? null,
  };
  const firstNamed = isSelf(plan) ? workflow?.roles?.exec?.agent : plan?.agent;
  const usual = resolveRole(context, { ...input, agent: input.agent ?? firstNamed }, inherited);
  if (!workflow) return { lead: usual, config: undefined };

  const lead = plan && isSelf(plan) ? selfRole(caller, plan) : resolveRole(context, plan, usual);
  // Where the caller plans, a plain choice of agent and model can only be meant for the others.
  const forOthers = lead.agent === SELF ? usual : { agent: lead.agent, model: null, effort: null };
  const config: WorkflowConfig = {
    plan: lead,
    exec: resolveRole(context, workflow.roles?.exec, forOthers),
    review: workflow.review ? resolveRole(context, workflow.roles?.review, forOthers) : undefined,
    reviewEnabled: workflow.review === true,
    worktreeMode,
    splitTasks: workflow.splitTasks || undefined,
  };
  return { lead, config };
}
