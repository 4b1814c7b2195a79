import { count, oneLine } from '@confer/host';
import type { FlowStatus, Projection, StepState } from '@confer/protocol';
import { table } from '../layout.js';
import type { Terminal } from '../terminal.js';

export function printProjection(
  terminal: Terminal,
  status: Projection & Partial<FlowStatus>,
  { showsNext = true } = {},
): void {
  const {
    flow_id,
    flow_status,
    passed,
    mock_role,
    sequence,
    extra_steps: extras,
    missed_steps: findings,
    next,
  } = status;
  const verdict = passed ? 'passed' : flow_status === 'COMPLETE' ? 'COMPLETE, not passed' : flow_status;
  terminal.line(`${oneLine(flow_id)}: ${verdict}`, passed ? 'good' : 'bold');
  const about = [
    `Confer is ${mock_role}`,
    status.attempt && `attempt ${status.attempt}`,
    status.transaction_id && `transaction ${status.transaction_id}`,
  ];
  terminal.line(oneLine(about.filter(Boolean).join(' · ')), 'dim');

  const rows = [...sequence, ...extras];
  const [head = '', ...lines] = table([['', 'STEP', 'ACTION', 'OWNER', 'STATUS'], ...rows.map(cellsOf)]);
  terminal.line(`\n${head}`, 'dim');
  for (const [at, line] of lines.entries()) {
    const state = rows[at]?.status;
    terminal.line(line, state === 'COMPLETE' ? undefined : state === 'WAITING' ? 'dim' : 'accent');
  }

  if (findings.length > 0)
    terminal.line(`\n${count(findings.length + (status.omitted?.missed_steps ?? 0), 'finding')}:`, 'bad');
  for (const line of table(findings.map(({ seq, code, reason }) => [`  #${seq ?? '?'}`, code, oneLine(reason)])))
    terminal.line(line);
  if (status.omitted) terminal.line(`\nmore rows: add --offset ${status.omitted.next_offset}`, 'dim');
  if (status.attention) terminal.line(`\nattention: ${oneLine(status.attention.message)}`, 'highlight');
  if (showsNext && next.tool)
    terminal.line(`\nnext: ${oneLine(next.message)}\n  ${next.tool} ${JSON.stringify(next.arguments)}`);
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
