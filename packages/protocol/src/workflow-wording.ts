// What `vflow status` and the page say of a workflow. Both take it from here, so that they cannot disagree.
import type { CheckView, Health, Next, RunView, WorkflowStatus, WorktreeView } from './operations/workflow.js';

/** Something that the work waits for, told to the person who owns it. */
export interface Move {
  /** The task that it is about, where that is not the whole. */
  task?: string;
  text: string;
  /** Nothing happens until the owner acts. */
  needsOwner: boolean;
  /** Why, in the words that were recorded. */
  reason?: string;
  commands: Command[];
}

/** The owner can run it as it is, after filling in any `<…>`. */
export interface Command {
  purpose: string;
  line: string;
}

type Part = Pick<WorkflowStatus['tasks'][number], 'run' | 'dropped'> & { name?: string };

const OWED: Record<string, string> = {
  dispatch: 'an assignment',
  propose: 'a proposal of tasks',
  report: 'a report',
  accept: 'a review',
  finish: 'the final report',
};

/** Those that need the owner come first. */
export function movesOf(status: WorkflowStatus): Move[] {
  const { run, tasks, stalled } = status;
  const resume = `vflow resume ${run.id}`;
  if (run.state === 'completed' && isStale(run)) {
    const commands = [{ purpose: 'to have the later work examined', line: `${resume} --wait` }];
    return [{ text: 'the work has changed since it was examined', needsOwner: true, commands }];
  }

  const moves = [{ run, dropped: false }, ...tasks].flatMap((part) => moveIn(part, status) ?? []);
  const forOwner = moves.filter(({ needsOwner }) => needsOwner);
  if (!stalled) return [...forOwner, ...withoutRepeats(moves.filter(({ needsOwner }) => !needsOwner))];
  const commands = [{ purpose: 'to carry on', line: resume }];
  return [{ text: 'its supervisor is gone, so no agent is working', needsOwner: true, commands }, ...forOwner];
}

/** One command follows the work of all tasks, so only the last of them names it. */
function withoutRepeats(moves: Move[]): Move[] {
  return moves.map((move, at) => {
    const later = moves.slice(at + 1).flatMap(({ commands }) => commands.map(({ line }) => line));
    return { ...move, commands: move.commands.filter(({ line }) => !later.includes(line)) };
  });
}

function moveIn({ run, name: task, dropped }: Part, status: WorkflowStatus): Move | undefined {
  const { id, state, next, summary } = run;
  const forOwner = (text: string, ...commands: Command[]): Move => ({ task, text, needsOwner: true, commands });
  const forOthers = (text: string, command: Command): Move => ({ task, text, needsOwner: false, commands: [command] });

  if (state === 'stopped' && task !== undefined && !dropped && !hasEnded(status.run))
    return forOwner('it was stopped', { purpose: 'to go on without it', line: `vflow drop ${id}` });
  if (run.check?.status === 'running')
    return forOthers('Confer is running the check', { purpose: 'to wait for it', line: `vflow wait ${id}` });
  // The `next` of the whole may repeat that of a task, which gets a move of its own.
  const isBorrowed = task === undefined && status.tasks.length > 0 && state === 'executing';
  if (!next || isBorrowed) return undefined;

  if (state === 'blocked')
    return { ...forOwner('it is blocked', { purpose: 'to carry on', line: next.command }), reason: summary };
  if (state === 'awaiting_confirmation') {
    return forOwner(
      'the proposed tasks wait for your confirmation',
      { purpose: 'to start them', line: `vflow confirm ${id}` },
      { purpose: 'to refuse them', line: `vflow cancel ${id}` },
    );
  }
  // What is left for an owner is a supervisor that has gone, which is said once for all.
  if (next.role === 'owner') return undefined;
  const text = `the ${next.role} owes ${OWED[next.action] ?? next.action}`;
  if (next.role === 'planner' && status.planner.kind === 'self')
    return forOwner(`${text}, and Confer does not run it`, { purpose: 'to give it', line: asPlanner(next) });
  return forOthers(text, { purpose: 'to follow the work', line: `vflow watch ${status.run.id}` });
}

function asPlanner({ command, sessionId }: Next): string {
  // The id is an agent's own, which may hold anything.
  const caller = /^[\w.:-]+$/.test(sessionId) ? sessionId : "'<its session>'";
  return `${command} --as ${caller} --text '<your text>'`;
}

/** What can be done with the branches of work that may be merged. */
export function branchCommands(id: string, worktrees: readonly WorktreeView[]): Command[] {
  const shortId = id.slice(0, 8);
  if (worktrees.some(isUnmerged)) {
    return [
      { purpose: 'to see it', line: `vflow diff ${shortId}` },
      { purpose: 'to merge it', line: `vflow merge ${shortId}` },
    ];
  }
  const isLeft = worktrees.some(({ state }) => state === 'merged' || state === 'empty');
  return isLeft ? [{ purpose: 'to remove it', line: `vflow clean ${shortId}` }] : [];
}

export function isUnmerged({ state, merged }: WorktreeView): boolean {
  // Where git cannot be asked, the journal is believed.
  return state === null ? !merged : state === 'unmerged';
}

export function isMergeable(run: RunView): boolean {
  return run.state === 'completed' && !isStale(run);
}

export function isStale({ check, review }: RunView): boolean {
  return check?.status === 'stale' || review?.status === 'stale';
}

function hasEnded({ state }: Pick<RunView, 'state'>): boolean {
  return state === 'completed' || state === 'stopped';
}

/** The recorded state, unless that would suggest that an agent is at work when none is. */
export function stateText({ state, next }: Pick<RunView, 'state' | 'next'>, stalled: boolean): string {
  const words = state.replace('_', ' ');
  if (hasEnded({ state }) || state === 'blocked' || state === 'awaiting_confirmation') return words;
  if (stalled) return 'stalled';
  return next?.role === 'owner' ? `${words}, waiting for its owner` : words;
}

export function taskStateText({ run, dropped }: Part, stalled: boolean): string {
  if (dropped) return 'dropped';
  return run.state === 'planning' ? 'not started' : stateText(run, stalled);
}

export function memberStateText({ kind, state, limited }: Health): string {
  if (limited) return 'at its usage limit';
  return state ?? (kind === 'self' ? '' : 'not started');
}

export function verdictText({ status, commit }: Pick<CheckView, 'status' | 'commit'>): string {
  const shortCommit = commit?.slice(0, 8);
  if (status === 'stale') return `stale, as the work has changed since${commit ? ` ${shortCommit}` : ''}`;
  return commit && (status === 'passed' || status === 'failed') ? `${status} at ${shortCommit}` : status;
}

/** Follows the branch's name. */
export function branchText({ state, path, merged }: WorktreeView): string {
  if (state === 'gone') return merged ? ` was merged into ${merged.into}, and is gone` : ' is gone';
  if (state === null && merged) return ` was merged into ${merged.into}`;
  if (state === 'merged') return `, in ${path}, is merged`;
  return state === 'empty' ? `, in ${path}, holds no changes` : `, in ${path}`;
}
