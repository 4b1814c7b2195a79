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
import type { Invocation } from '../command.js';
import { table } from '../layout.js';
import type { Terminal } from '../terminal.js';

const FAILED_OUTPUT_LINES = 10;

export function printStatus(terminal: Terminal, status: WorkflowStatus): void {
  const { run, prompt, tasks, proposal } = status;
  terminal.line(`=== Workflow ${run.id.slice(0, 8)} · ${stateOf(run)} ===`, 'bold');
  terminal.line(`${shorten(oneLine(prompt), 200)}\n`);
  const members = Object.entries({ planner: status.planner, executor: status.executor, reviewer: status.reviewer });
  for (const line of table(members.flatMap(([role, health]) => (health ? [memberRow(role, health)] : []))))
    terminal.line(line);
  if (status.usage) terminal.line(`\nusage: ${usageLine(status.usage)}`);

  const taskRows = tasks.map(({ name, run: task, dropped }) => [
    `  ${name}`,
    task.id.slice(0, 8),
    task.config.exec.agent,
    dropped ? 'dropped' : stateOf(task),
    status.stalled ? '' : owedIn(task, dropped),
  ]);
  if (taskRows.length > 0) terminal.line(`\ntasks:\n${table(taskRows).join('\n')}`);
  if (proposal?.state === 'pending') terminal.line(`\nproposed tasks:\n${taskList(proposal.tasks)}`);
  else if (run.summary && !(proposal && isProposal(run.summary)))
    terminal.line(`\n${run.summary}${run.summaryTruncated ? `\n(the whole of it: vflow log ${run.id})` : ''}`);

  if (run.check || run.review) terminal.line();
  printCheck(terminal, run.check, run.state !== 'executing');
  if (run.review) printVerdict(terminal, 'review', run.review);
  const isStale = run.check?.status === 'stale' || run.review?.status === 'stale';
  const isReady = run.state === 'completed' && !isStale;
  printWorktrees(terminal, status.worktrees, isReady ? run.id : undefined);
  printNext(terminal, status, isStale);
}

function memberRow(role: string, { sessionId, kind, state, limited, error }: Health): string[] {
  const shown = limited ? 'at its usage limit' : (state ?? (kind === 'self' ? '' : 'not started'));
  return [`  ${role}`, sessionId.slice(0, 8), kind, shown, limited ? '' : (error ?? '')];
}

function printNext(terminal: Terminal, { run, stalled }: WorkflowStatus, isStale: boolean): void {
  if (stalled) terminal.line(`\nnext: its supervisor is gone; to carry on: vflow resume ${run.id}`, 'bad');
  else if (run.next) terminal.line(`\nnext: ${owedIn(run)}`, 'accent');
  else if (run.check?.status === 'running')
    terminal.line(`\nnext: Confer is running the check: vflow wait ${run.id}`, 'accent');
  else if (isStale && run.state === 'completed')
    terminal.line(`\nnext: to have the later work examined: vflow resume ${run.id} --wait`, 'accent');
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

function printVerdict(
  terminal: Terminal,
  name: string,
  { status, commit }: Pick<CheckView, 'status' | 'commit'>,
): void {
  const at = commit ? ` at ${commit.slice(0, 8)}` : '';
  if (status === 'stale')
    terminal.line(`${name}: stale, as the work has changed since${commit ? ` ${commit.slice(0, 8)}` : ''}`, 'bad');
  else if (status === 'failed') terminal.line(`${name}: failed${at}`, 'bad');
  else if (status === 'passed') terminal.line(`${name}: passed${at}`, 'good');
  else terminal.line(`${name}: ${status}`);
}

/** `mergeableId` is given when the work may be merged. */
function printWorktrees(terminal: Terminal, worktrees: WorktreeView[], mergeableId: string | undefined): void {
  if (worktrees.length > 0) terminal.line();
  for (const worktree of worktrees) {
    terminal.line(`branch ${worktree.branch}${describeBranch(worktree)}`);
    for (const warning of worktree.warnings) terminal.line(`  ${warning}`, 'bad');
  }
  if (!mergeableId) return;
  const id = mergeableId.slice(0, 8);
  const unmerged = worktrees.filter(({ state }) => state === 'unmerged' || state === null);
  if (unmerged.length > 0) {
    terminal.line(`  to see it: vflow diff ${id}\n  to merge it: vflow merge ${id}`);
    if (unmerged.length === 1) terminal.line(`  or by hand: ${unmerged[0]?.merge}`, 'dim');
  } else if (worktrees.some(({ state }) => state !== 'gone')) terminal.line(`  to remove it: vflow clean ${id}`);
}

function describeBranch({ state, path, merged }: WorktreeView): string {
  if (state === 'gone') return merged ? ` was merged into ${merged.into}, and is gone` : ' is gone';
  if (state === 'merged') return `, in ${path}, is merged`;
  return state === 'empty' ? `, in ${path}, holds no changes` : `, in ${path}`;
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
    stateOf(run),
    stalled ? 'stalled' : run.next ? `${run.next.role} owes` : '',
    shorten(oneLine(prompt), 60),
  ]);
  for (const line of table(rows)) terminal.line(line);
  if (omitted > 0) terminal.line(`(${count(omitted, 'older workflow')} left out: add --all)`, 'dim');
  terminal.line(
    workflows[0] ? `\n(to see one: ${suggest('vflow', 'status', workflows[0].run.id.slice(0, 8))})` : 'no workflows',
    workflows[0] && 'dim',
  );
}

export function printLog(terminal: Terminal, { handoffs }: WorkflowLog): void {
  for (const { at, task, round, role, action, state, text, tasks } of handoffs) {
    terminal.line(
      `[${at.slice(5, 19).replace('T', ' ')}] ${task ? `${task} · ` : ''}round ${round} · ${role} ${action} → ${state}`,
      'bold',
    );
    const body = tasks ? taskList(tasks) : text;
    terminal.line(body ? `${body}\n` : '');
  }
  if (handoffs.length === 0) terminal.line('no handoffs yet');
}

export function printMove(terminal: Terminal, { run, replayed, note }: ActOutput): void {
  terminal.line(`${replayed ? 'already recorded' : 'recorded'}: workflow ${run.id.slice(0, 8)} is ${stateOf(run)}`);
  if (note) terminal.line(note);
  if (run.next) terminal.line(`next: ${owedIn(run)}`, 'accent');
}

function stateOf({ state, round, reviewStatus, review, check, next }: RunView): string {
  const reviewState = review?.status === 'stale' ? 'stale' : reviewStatus.replace('_', ' ');
  const waitsForOwner = next?.role === 'owner' && state !== 'blocked' && state !== 'awaiting_confirmation';
  const parts = [
    waitsForOwner ? `${state}, waiting for its owner` : state,
    `round ${round}`,
    check && `check ${check.status}`,
    reviewStatus !== 'not_enabled' && `review ${reviewState}`,
  ];
  return parts.filter(Boolean).join(' · ');
}

function owedIn({ id, state, next }: RunView, dropped = false): string {
  if (state === 'stopped' && !dropped) return `to go on without it: vflow drop ${id}`;
  return next ? `the ${next.role} owes: ${next.command}` : '';
}
