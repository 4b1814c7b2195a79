import { count, oneLine, shorten, usageLine } from '@confer/host';
import type {
  ActOutput,
  CheckView,
  Health,
  PlannedTask,
  RunView,
  SessionResult,
  WorkflowList,
  WorkflowLog,
  WorkflowStatus,
  WorktreeView,
} from '@confer/protocol';
import {
  branchCommands,
  branchText,
  isMergeable,
  isUnmerged,
  memberStateText,
  movesOf,
  stateText,
  taskStateText,
  verdictText,
} from '@confer/protocol/internal';
import type { Invocation } from '../command.js';
import { table } from '../layout.js';
import type { Style, Terminal } from '../terminal.js';
import { messageTime } from '../times.js';

const FAILED_OUTPUT_LINES = 10;
const VERDICT_STYLES: Partial<Record<CheckView['status'], Style>> = { passed: 'good', failed: 'bad', stale: 'bad' };

export function printStanding(terminal: Terminal, standing: WorkflowStatus | SessionResult): void {
  if ('run' in standing) {
    printStatus(terminal, standing);
    return;
  }
  const state = standing.completed ? 'completed' : (standing.state ?? 'not started');
  terminal.line(`=== Session ${standing.sessionId.slice(0, 8)} · ${state} ===`, 'bold');
  printResult(terminal, standing);
  if (standing.error) terminal.line(`\n${standing.error}`, 'bad');
}

export function printStatus(terminal: Terminal, status: WorkflowStatus): void {
  const { run, prompt, tasks, proposal, stalled } = status;
  terminal.line(`=== Workflow ${run.id.slice(0, 8)} · ${stateOf(run, stateText(run, stalled))} ===`, 'bold');
  terminal.line(`${shorten(oneLine(prompt), 200)}\n`);
  const members = Object.entries({ planner: status.planner, executor: status.executor, reviewer: status.reviewer });
  for (const line of table(members.flatMap(([role, health]) => (health ? [memberRow(role, health)] : []))))
    terminal.line(line);
  if (status.usage) terminal.line(`\nusage: ${usageLine(status.usage)}`);

  const taskRows = tasks.map((task) => [
    `  ${task.name}`,
    task.run.id.slice(0, 8),
    task.run.config.exec.agent,
    stateOf(task.run, taskStateText(task, stalled)),
  ]);
  if (taskRows.length > 0) terminal.line(`\ntasks:\n${table(taskRows).join('\n')}`);
  if (proposal?.state === 'pending') terminal.line(`\nproposed tasks:\n${taskList(proposal.tasks)}`);
  else if (run.summary && !(proposal && isProposal(run.summary)))
    terminal.line(`\n${run.summary}${run.summaryTruncated ? `\n(the whole of it: vflow log ${run.id})` : ''}`);

  if (run.check || run.review) terminal.line();
  printCheck(terminal, run.check, run.state !== 'executing');
  if (run.review) printVerdict(terminal, 'review', run.review);
  printWorktrees(terminal, status.worktrees, isMergeable(run) ? run.id : undefined);
  printMoves(terminal, status);
}

function memberRow(role: string, health: Health): string[] {
  const { sessionId, kind, limited, error } = health;
  return [`  ${role}`, sessionId.slice(0, 8), kind, memberStateText(health), limited ? '' : (error ?? '')];
}

function printMoves(terminal: Terminal, status: WorkflowStatus): void {
  const moves = movesOf(status);
  if (moves.length > 0) terminal.line();
  for (const { task, text, commands } of moves) {
    terminal.line(`next${task === undefined ? '' : ` in ${task}`}: ${text}`, status.stalled ? 'bad' : 'accent');
    for (const { purpose, line } of commands) terminal.line(`  ${purpose}: ${line}`);
  }
}

/** What a plain spawn said and did. */
export function printResult(
  terminal: Terminal,
  { sessionId, result, check, worktrees, completed }: SessionResult,
): void {
  if (result) terminal.line(`\n${result}`);
  if (check) terminal.line();
  printCheck(terminal, check, true);
  printWorktrees(terminal, worktrees, completed ? sessionId : undefined);
}

function printCheck(terminal: Terminal, check: CheckView | null, showsOutput: boolean): void {
  if (!check) return;
  printVerdict(terminal, 'check', check);
  if (check.status !== 'failed' || !showsOutput || !check.output) return;
  for (const line of check.output.split('\n').slice(-FAILED_OUTPUT_LINES)) terminal.line(`  ${line}`, 'dim');
}

function printVerdict(terminal: Terminal, name: string, verdict: Pick<CheckView, 'status' | 'commit'>): void {
  terminal.line(`${name}: ${verdictText(verdict)}`, VERDICT_STYLES[verdict.status]);
}

/** `mergeableId` is given when the work may be merged. */
function printWorktrees(terminal: Terminal, worktrees: WorktreeView[], mergeableId: string | undefined): void {
  if (worktrees.length > 0) terminal.line();
  for (const worktree of worktrees) {
    terminal.line(`branch ${worktree.branch}${branchText(worktree)}`);
    for (const warning of worktree.warnings) terminal.line(`  ${warning}`, 'bad');
  }
  if (!mergeableId) return;
  for (const { purpose, line } of branchCommands(mergeableId, worktrees)) terminal.line(`  ${purpose}: ${line}`);
  const [only, other] = worktrees.filter(isUnmerged);
  if (only && !other) terminal.line(`  or by hand: ${only.merge}`, 'dim');
}

function taskList(tasks: PlannedTask[]): string {
  const lines = tasks.flatMap(({ name, config, prompt, dependsOn }) => [
    `  ${name} (${config.agent}): ${oneLine(prompt)}`,
    ...dependsOn.map((other) => `    - after ${other}`),
  ]);
  return lines.join('\n');
}

/** Until someone says more, the summary of a split workflow is its proposal's JSON. */
function isProposal(summary: string): boolean {
  return /^\s*\{\s*"tasks"/.test(summary);
}

export function printList(
  terminal: Terminal,
  { workflows, omitted }: WorkflowList,
  suggest: Invocation['suggest'],
): void {
  const rows = workflows.map(({ run, prompt, stalled }) => [
    run.id.slice(0, 8),
    stateOf(run, stateText(run, stalled)),
    run.next ? `${run.next.role} owes` : '',
    shorten(oneLine(prompt), 60),
  ]);
  for (const line of table(rows)) terminal.line(line);
  if (omitted > 0) terminal.line(`(${count(omitted, 'older workflow')} left out: add --all)`, 'dim');
  const [first] = workflows;
  if (first) terminal.line(`\n(to see one: ${suggest('vflow', 'status', first.run.id.slice(0, 8))})`, 'dim');
  else terminal.line('no workflows; `vstat` shows plain spawns');
}

export function printLog(terminal: Terminal, { handoffs }: WorkflowLog): void {
  for (const { at, task, round, role, action, state, text, tasks } of handoffs) {
    terminal.line(
      `[${messageTime(at, true)}] ${task ? `${task} · ` : ''}round ${round} · ${role} ${action} → ${state}`,
      'bold',
    );
    const body = tasks ? taskList(tasks) : text;
    terminal.line(body ? `${body}\n` : '');
  }
  if (handoffs.length === 0) terminal.line('no handoffs yet');
}

export function printMove(terminal: Terminal, { run, replayed, note }: ActOutput): void {
  terminal.line(
    `${replayed ? 'already recorded' : 'recorded'}: workflow ${run.id.slice(0, 8)} is ${stateOf(run, stateText(run, false))}`,
  );
  if (note) terminal.line(note);
  if (run.next) terminal.line(`next: the ${run.next.role} owes: ${run.next.command}`, 'accent');
}

function stateOf({ round, reviewStatus, review, check }: RunView, state: string): string {
  const reviewState = review?.status === 'stale' ? 'stale' : reviewStatus.replace('_', ' ');
  const parts = [
    state,
    `round ${round}`,
    check && `check ${check.status}`,
    reviewStatus !== 'not_enabled' && `review ${reviewState}`,
  ];
  return parts.filter(Boolean).join(' · ');
}
