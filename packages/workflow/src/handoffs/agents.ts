import { findProgram } from '@confer/host';
import { ConferError, type RoleChoice, type RoleConfig } from '@confer/protocol';
import type { WorkflowContext } from '../context.js';
import type { Caller } from '../state/caller.js';
import { SELF } from '../state/entries.js';

/** The caller's own agent, and else the first that is installed. */
export function defaultAgent({ adapters, host }: WorkflowContext, caller: Caller): string {
  const able = adapters.filter(({ run }) => run);
  const installed = able.filter((adapter) => findProgram(adapter, host)).map(({ kind }) => kind);
  return installed.includes(caller.kind) ? caller.kind : (installed[0] ?? able[0]?.kind ?? '');
}

export function isSelf(choice: RoleChoice | undefined): boolean {
  return choice?.agent?.trim().toLowerCase() === SELF;
}

/** The planner's role, where the caller takes it. */
export function selfRole(caller: Caller, { model, effort }: RoleChoice): RoleConfig {
  if (model || effort)
    throw new ConferError('validation_error', 'a planner that is yourself has no model or effort to choose');
  // Confer starts such a session's turns, so it could not both wait for the executor and be woken by it.
  if (caller.insideTree)
    throw new ConferError('forbidden', 'a launched session cannot be the planner itself', { hint: 'name an agent' });
  return { agent: SELF, model: null, effort: null };
}

/** A role's agent, which must be installed. Model and effort are inherited only along with the agent. */
export function resolveRole(
  context: WorkflowContext,
  choice: RoleChoice | undefined,
  inherited: RoleConfig,
): RoleConfig {
  const agent = choice?.agent?.trim().toLowerCase() || inherited.agent;
  const able = context.adapters.filter(({ run }) => run);
  const adapter = able.find(({ kind }) => kind === agent);
  if (!adapter)
    throw new ConferError('validation_error', `Confer cannot run "${agent}"`, {
      hint:
        agent === SELF
          ? 'only the planner can be yourself: --plan-execute --plan-agent self'
          : `it can run ${able.map(({ kind }) => kind).join(', ')}`,
    });
  if (!findProgram(adapter, context.host))
    throw new ConferError('unavailable', `${agent} is not installed`, {
      hint: '`confer doctor` shows which agents are',
    });
  const { model = null, effort = null } = agent === inherited.agent ? inherited : {};
  return { agent, model: choice?.model ?? model, effort: choice?.effort ?? effort };
}
