import { count } from '@confer/host';
import type { FlowRuns } from '@confer/protocol';
import { table } from '../layout.js';
import type { Terminal } from '../terminal.js';
import { verdictOf } from './flow.js';

export function printRuns(terminal: Terminal, { runs, older_sessions: older }: FlowRuns): void {
  if (runs.length === 0) {
    terminal.line('No flow has been run yet. To see one: confer flow run retail_order --demo');
    return;
  }
  const rows = runs.map((run) => [
    run.session_id.slice(0, 8),
    run.flow_id,
    verdictOf(run),
    String(run.findings),
    run.updated_at.slice(0, 16).replace('T', ' '),
    run.participant,
  ]);
  for (const line of table([['SESSION', 'FLOW', 'STATUS', 'FINDINGS', 'UPDATED', 'PARTICIPANT'], ...rows])) {
    terminal.line(line);
  }
  if (older > 0) terminal.line(`(and the runs of ${count(older, 'older session')})`, 'dim');
  terminal.line('\nfor its steps: confer flow status <session> [flow]', 'dim');
}
