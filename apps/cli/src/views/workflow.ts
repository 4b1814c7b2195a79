import { count, oneLine, shorten } from '@confer/host';
import type {
  ActOutput,
  Health,
  RunView,
  WorkflowList,
  WorkflowLog,
  WorkflowStatus,
  WorktreeView,
} from '@confer/protocol';
import { table } from '../layout.js';
import type { Terminal } from '../terminal.js';

export function printStatus(terminal: Terminal, status: WorkflowStatus): void {
  const { run, prompt, tasks, proposal } = status;
  terminal.line(`=== Workflow ${run.id.slice(0, 8)} · ${stateOf(run)} ===`, 'bold');
  terminal.line(`${shorten(oneLine(prompt), 200)}\n`);
  const member = (role: string, health: Health | null): string[][] =>
    health
      ? [[`  ${role}`, health.sessionId.slice(0, 8), health.kind, health.state ?? 'not started', health.error ?? '']]
      : [];
  const members = [
    ...member('planner', status.planner),
    ...member('executor', status.executor),
    ...member('reviewer', status.reviewer),
  ];
  for (const line of table(members)) terminal.line(line);

  const taskRows = tasks.map(({ name, run: task, dropped }) => [
    `  ${name}`,
    task.id.slice(0, 8),
    task.config.exec.agent,
    dropped ? 'dropped' : stateOf(task),
    owedIn(task, dropped),
  ]);
  const proposed =
    proposal?.state === 'pending'
      ? proposal.tasks.map(({ name, config, prompt: text }) => [`  ${name}`, config.agent, oneLine(text)])
      : [];
  if (taskRows.length + proposed.length > 0)
    terminal.line(`\n${proposed.length > 0 ? 'proposed ' : ''}tasks:\n${table([...taskRows, ...proposed]).join('\n')}`);
  if (run.summary && proposed.length === 0)
    terminal.line(`\n${run.summary}${run.summaryTruncated ? `\n(the whole of it: vflow log ${run.id})` : ''}`);
  printWorktrees(terminal, status.worktrees);
  if (status.stalled) terminal.line(`\nnext: its supervisor is gone; to carry on: vflow resume ${run.id}`, 'bad');
  else if (run.next) terminal.line(`\nnext: ${owedIn(run)}`, 'accent');
}

export function printWorktrees(terminal: Terminal, worktrees: WorktreeView[]): void {
  for (const { branch, path, merge } of worktrees)
    terminal.line(`\nbranch ${branch}, in ${path}\n  to merge it: ${merge}`);
}

export function printList(terminal: Terminal, { workflows, omitted }: WorkflowList): void {
  const rows = workflows.map(({ run, prompt, stalled }) => [
    run.id.slice(0, 8),
    stateOf(run),
    stalled ? 'stalled' : run.next ? `${run.next.role} owes` : '',
    shorten(oneLine(prompt), 60),
  ]);
  for (const line of table(rows)) terminal.line(line);
  if (omitted > 0) terminal.line(`(${count(omitted, 'older workflow')} left out: add --all)`, 'dim');
  terminal.line(
    workflows[0] ? `\n(to see one: vflow status ${workflows[0].run.id.slice(0, 8)})` : 'no workflows',
    workflows[0] && 'dim',
  );
}

export function printLog(terminal: Terminal, { handoffs }: WorkflowLog): void {
  for (const { at, task, round, role, action, state, text } of handoffs) {
    terminal.line(
      `[${at.slice(5, 19).replace('T', ' ')}] ${task ? `${task} · ` : ''}round ${round} · ${role} ${action} → ${state}`,
      'bold',
    );
    terminal.line(text ? `${text}\n` : '');
  }
  if (handoffs.length === 0) terminal.line('no handoffs yet');
}

export function printMove(terminal: Terminal, { run, replayed, note }: ActOutput): void {
  terminal.line(`${replayed ? 'already recorded' : 'recorded'}: workflow ${run.id.slice(0, 8)} is ${stateOf(run)}`);
  if (note) terminal.line(note);
  if (run.next) terminal.line(`next: ${owedIn(run)}`, 'accent');
}

function stateOf({ state, round, reviewStatus }: RunView): string {
  return `${state} · round ${round}${reviewStatus === 'not_enabled' ? '' : ` · review ${reviewStatus.replace('_', ' ')}`}`;
}

function owedIn({ id, state, next }: RunView, dropped = false): string {
  if (state === 'stopped' && !dropped) return `to go on without it: vflow drop ${id}`;
  return next ? `the ${next.role} owes: ${next.command}` : '';
}
