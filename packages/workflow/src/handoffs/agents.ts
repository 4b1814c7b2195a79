import { findProgram } from '@confer/host';
import { ConferError, type RoleChoice, type RoleConfig } from '@confer/protocol';
import type { WorkflowContext } from '../context.js';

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
      hint: `it can run ${able.map(({ kind }) => kind).join(', ')}`,
    });
  if (!findProgram(adapter, context.host))
    throw new ConferError('unavailable', `${agent} is not installed`, {
      hint: '`confer doctor` shows which agents are',
    });
  const { model = null, effort = null } = agent === inherited.agent ? inherited : {};
  return { agent, model: choice?.model ?? model, effort: choice?.effort ?? effort };
}
