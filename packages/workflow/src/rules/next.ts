import { shellLine } from '@confer/host';
import type { Next } from '@confer/protocol';
import {
  type Action,
  awaitsExamination,
  judge,
  type Role,
  type Run,
  roundAfter,
  type State,
  TRANSITIONS,
} from './rules.js';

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
  const sessionId = { owner: run.ownerId, planner: run.plannerId, executor: run.executorId, reviewer: run.reviewerId }[
    role
  ];
  if (!sessionId || 'wrong' in judge(run, action, [role])) return null;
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
  const actions = [...new Set(TRANSITIONS.map(({ action }) => action))];
  return actions.filter((action) => 'transition' in judge(run, action, roles)).map((action) => commandFor(run, action));
}

export function commandFor(run: Run, action: Action): string {
  if (action === 'resume') return shellLine(['vflow', 'resume', run.id, ...run.remedy]);
  const start = action === 'report' ? 'vtell --report' : `vflow ${action} ${run.id}`;
  return WITH_TEXT.includes(action) ? `${start} --round ${roundAfter(run, action)}` : start;
}
