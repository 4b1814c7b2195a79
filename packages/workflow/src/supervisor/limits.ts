import { stoppedBy } from '@confer/adapter-kit';
import { findProgram } from '@confer/host';
import type { WorkflowContext } from '../context.js';
import type { TurnEnd } from '../state/entries.js';
import { ROLE_KEYS } from '../state/entries.js';
import type { Grant } from '../state/grant.js';
import type { Member } from '../state/member.js';
import type { Tree } from '../state/tree.js';

/** Commands check these too, but only this check cannot be got round by writing the journal. */
export function findExceededLimit(tree: Tree, session: Member, { limits }: Grant): TurnEnd | undefined {
  const { maxDepth, maxChildren, maxTurns } = limits;
  const depth = measureDepth(tree, session);
  const siblings = [...tree.sessions.values()].filter(
    ({ parentId, member, replacedBy }) =>
      parentId === session.parentId && member?.role === session.member?.role && !replacedBy,
  );
  const exceeded = (error: string, flag: string, enough: number): TurnEnd => ({
    outcome: 'failed',
    error: `${error} (${flag})`,
    remedy: [flag, String(enough)],
  });
  if (depth > maxDepth) return exceeded(`it is more than ${maxDepth} spawns deep`, '--max-depth', depth);
  if (siblings.indexOf(session) >= maxChildren)
    return exceeded(`its parent has more than ${maxChildren} children`, '--max-children', siblings.length);
  if (session.turns > maxTurns)
    return exceeded(`it has used all of its ${maxTurns} turns`, '--max-turns', session.turns + maxTurns);
  return undefined;
}

/** Counts the spawns above it, and its own. An executor or a reviewer came with its planner's. */
function measureDepth(tree: Tree, session: Member): number {
  const lineage = new Set<Member>();
  let next: Member | undefined = session;
  // A journal that a member wrote can have a circle of parents.
  while (next && !lineage.has(next)) {
    lineage.add(next);
    next = tree.sessions.get(next.parentId);
  }
  return [...lineage].filter(({ member }) => !member || member.role === 'planner').length;
}

export function timeLimitPassed(seconds: number): TurnEnd {
  const error = `its turn passed the time limit of ${seconds} s (--turn-timeout)`;
  return { outcome: 'timeout', error, remedy: ['--turn-timeout', String(seconds * 2)] };
}

/** Marks a failure that is the agent's usage limit, and names an installed agent that can take over. */
export function noteUsageLimit(
  context: WorkflowContext,
  tree: Tree,
  { kind, member }: Member,
  ending: TurnEnd,
): TurnEnd {
  if (ending.outcome !== 'failed' || stoppedBy(ending.error ?? '')?.reason !== 'limit') return ending;
  const spent = new Set([kind]);
  for (const session of tree.sessions.values()) if (session.lastEnd?.limited) spent.add(session.kind);
  const other = context.adapters.find(
    (adapter) => adapter.run && !spent.has(adapter.kind) && findProgram(adapter, context.host),
  );
  const flag = member ? `--${ROLE_KEYS[member.role]}-agent` : '--agent';
  return {
    ...ending,
    limited: true,
    error: `${kind} has reached its usage limit: ${ending.error}`,
    remedy: other && [flag, other.kind],
  };
}
