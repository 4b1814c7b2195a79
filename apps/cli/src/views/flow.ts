import { count, oneLine, shorten } from '@confer/host';
import type { FlowFinding, FlowStatus, Projection, StepState } from '@confer/protocol';
import { table } from '../layout.js';
import type { Terminal } from '../terminal.js';

const MAX_WARNINGS = 10;
const MAX_REFUSALS = 10;

export function printProjection(
  terminal: Terminal,
  status: Projection & Partial<FlowStatus>,
  { showsNext = true } = {},
): void {
  const { flow_id, passed, mock_role, sequence, extra_steps: extras, next } = status;
  terminal.line(`${oneLine(flow_id)}: ${verdictOf(status)}`, passed ? 'good' : 'bold');
  const about = [
    `Confer is ${mock_role}`,
    status.attempt && `attempt ${status.attempt}`,
    status.transaction_id && `transaction ${status.transaction_id}`,
  ];
  terminal.line(oneLine(about.filter(Boolean).join(' · ')), 'dim');

  const rows = [...sequence, ...extras];
  const [head = '', ...lines] = table([['', 'STEP', 'ACTION', 'OWNER', 'STATUS'], ...rows.map(cellsOf)]);
  terminal.line(`\n${head}`, 'dim');
  for (const [at, line] of lines.entries()) terminal.line(line, styleOf(rows[at]?.status));

  printFindings(terminal, status);
  printRefusals(terminal, status.refusals ?? []);
  printAttempts(terminal, status.earlier_attempts ?? []);
  if (status.omitted) terminal.line(`\nmore rows: add --offset ${status.omitted.next_offset}`, 'dim');
  if (status.ended) terminal.line(`\nstopped: ${oneLine(status.ended.message)}`, 'bad');
  else if (status.attention) terminal.line(`\nattention: ${oneLine(status.attention.message)}`, 'highlight');
  if (showsNext && next.tool && !status.ended) {
    terminal.line(`\nnext: ${oneLine(next.message)}\n  ${next.tool} ${JSON.stringify(next.arguments)}`);
  }
}

/** The step that is due stands out. */
function styleOf(status: StepState['status'] | undefined): 'dim' | 'accent' | undefined {
  if (status === 'COMPLETE') return undefined;
  return status === 'WAITING' ? 'dim' : 'accent';
}

export function verdictOf(run: Pick<Projection, 'passed' | 'flow_status'> & { ended?: { reason: string } }): string {
  if (run.passed) return 'passed';
  if (run.ended) return `ended (${run.ended.reason})`;
  return run.flow_status === 'COMPLETE' ? 'COMPLETE, not passed' : run.flow_status;
}

export function describeFinding({ step_key: step, json_path: path, message, source }: FlowFinding): string {
  const whose = source === 'definition' ? " (the definition's fault)" : '';
  return oneLine(`${step ? `${step}: ` : ''}${path === '$' ? '' : `${path}: `}${message}${whose}`);
}

/** A refusal whose causes are all listed is not listed again. */
export function unexplained({
  missed_steps: missed,
  findings = [],
}: Projection & Partial<FlowStatus>): Projection['missed_steps'] {
  return missed.filter(({ code, seq }) => code !== 'REFUSED' || !findings.some((finding) => finding.seq === seq));
}

function printFindings(terminal: Terminal, status: Projection & Partial<FlowStatus>): void {
  const { findings = [], warnings = [], omitted } = status;
  const cells = (finding: FlowFinding): string[] => [
    `  #${finding.seq ?? '-'}`,
    finding.code,
    describeFinding(finding),
  ];
  const rows = [
    ...unexplained(status).map(({ seq, code, reason }) => [`  #${seq ?? '?'}`, code, oneLine(reason)]),
    ...findings.map(cells),
  ];
  const total = rows.length + (omitted?.missed_steps ?? 0) + (omitted?.findings ?? 0);
  if (total > 0) terminal.line(`\n${count(total, 'finding')}:`, 'bad');
  for (const line of table(rows)) terminal.line(line);

  if (warnings.length > 0) {
    terminal.line(`\n${count(warnings.length + (omitted?.warnings ?? 0), 'warning')}:`, 'highlight');
  }
  for (const line of table(warnings.slice(0, MAX_WARNINGS).map(cells))) terminal.line(line);
  if (warnings.length > MAX_WARNINGS) terminal.line(`  and ${warnings.length - MAX_WARNINGS} more; see --json`, 'dim');
}

function printRefusals(terminal: Terminal, refusals: FlowStatus['refusals']): void {
  if (refusals.length > 0) terminal.line(`\n${count(refusals.length, 'refused call')}:`, 'bad');
  for (const { action, http_status: status, code, message, payload } of refusals.slice(0, MAX_REFUSALS)) {
    terminal.line(`  ${oneLine(`${action}: HTTP ${status} ${code}: ${message}`)}`);
    if (payload) terminal.line(`    ${shorten(oneLine(payload), 500)}`, 'dim');
  }
  if (refusals.length > MAX_REFUSALS) terminal.line(`  and ${refusals.length - MAX_REFUSALS} more; see --json`, 'dim');
}

function printAttempts(terminal: Terminal, attempts: FlowStatus['earlier_attempts']): void {
  if (attempts.length > 0) terminal.line('\nearlier attempts (to see one, add --transaction ID):', 'bold');
  const rows = attempts.map(({ attempt, transaction_id: id, steps_done: done, findings, abandoned }) => [
    `  ${attempt}`,
    oneLine(id ?? '-'),
    `${count(done, 'step')} done, ${count(findings, 'finding')}`,
    oneLine(abandoned.reason ?? ''),
  ]);
  for (const line of table(rows)) terminal.line(line);
}

function cellsOf({ index, key, action, owner, actor, status, repeat, send_state: sendState }: StepState): string[] {
  const notes = [
    repeat && `${repeat.done} of ${repeat.of}`,
    sendState === 'failed' && 'no answer',
    sendState === 'in_flight' && 'in flight',
  ];
  const note = notes.filter(Boolean).join(', ');
  return [
    index < 0 ? 'side' : String(index + 1),
    key,
    action,
    actor === 'mock' ? `${owner} (Confer)` : owner,
    note ? `${status} (${note})` : status,
  ].map(oneLine);
}
