import { shellLine } from '@confer/host';
import type { Next } from '@confer/protocol';
import { ACTIONS, isAllowed, roundAfter } from './rules.js';
import { type Action, awaitsExamination, holderOf, type Role, type Run, type State } from './run.js';

const WITH_TEXT: readonly Action[] = ['dispatch', 'report', 'accept', 'finish', 'block'];
const OWED: Partial<Record<State, [Next['role'], Action]>> = {
  planning: ['planner', 'dispatch'],
  awaiting_confirmation: ['owner', 'confirm'],
  executing: ['executor', 'report'],
  reviewing: ['reviewer', 'accept'],
  summarizing: ['planner', 'finish'],
  blocked: ['owner', 'resume'],
};

/** Who owes the next move, and its command. Null when the workflow has ended, or waits for its tasks or its check. */
export function nextOf(run: Run): Next | null {
  if (awaitsExamination(run) && run.verification?.hasCheck) return null;
  return owedMove(run);
}

/** The move that is owed as soon as the supervisor has nothing against the work. */
export function owedMove(actual: Run): Next | null {
  const run = awaitsExamination(actual) ? { ...actual, verification: undefined } : actual;
  const [role, usual] = OWED[run.state] ?? [];
  const action = usual === 'dispatch' && run.config.splitTasks ? 'propose' : usual;
  if (!role || !action) return null;
  const sessionId = holderOf(run, role);
  if (!sessionId || !isAllowed(run, action, [role])) return null;
  const command = commandFor(run, action);
  return {
    role,
    sessionId,
    action,
    command,
    alternatives: allowedCommands(run, [role]).filter((other) => other !== command),
  };
}

export function allowedCommands(run: Run, roles: readonly Role[]): string[] {
  return [...ACTIONS].filter((action) => isAllowed(run, action, roles)).map((action) => commandFor(run, action));
}

export function commandFor(run: Run, action: Action): string {
  if (action === 'resume') return shellLine(['vflow', 'resume', run.id, ...run.remedy]);
  const start = action === 'report' ? 'vtell --report' : `vflow ${action} ${run.id}`;
  return WITH_TEXT.includes(action) ? `${start} --round ${roundAfter(run, action)}` : start;
}
