import { count, oneLine } from '@confer/host';
import type { ListOutput, Session } from '@confer/protocol';
import type { Invocation } from '../command.js';
import { whereabouts } from '../layout.js';
import type { Terminal } from '../terminal.js';

interface ListView {
  suggest: Invocation['suggest'];
  /** The command that gave this list, without its limit. */
  sameList: string[];
  isLong: boolean;
}

export async function printList(
  terminal: Terminal,
  result: ListOutput,
  { suggest, sameList, isLong }: ListView,
): Promise<void> {
  const { sessions, total, hiddenSubagents, filteredOut } = result;
  if (terminal.isInteractive || isLong) await printTable(terminal, sessions);
  else printPlainly(terminal, sessions);
  if (sessions.length === 0) terminal.line('no sessions');

  const footers = [
    total > sessions.length &&
      `${count(total - sessions.length, 'more session')}: ${suggest(...sameList, '--limit', String(total))}`,
    hiddenSubagents > 0 &&
      `${count(hiddenSubagents, 'sub-agent session')} hidden: ${suggest(...sameList, '--subagents')}`,
    filteredOut > 0 && `${count(filteredOut, 'session')} filtered out: ${suggest('vrefer', '--list')}`,
    sessions[0] && `read one: ${suggest('vrefer', sessions[0].ref)}`,
  ].filter(Boolean);
  if (footers.length === 0)
    terminal.note('hint: `confer doctor` shows where Confer looked; `vrefer --list --demo` shows a sample');
  else terminal.line(`\n${footers.map((footer) => `(${footer})`).join('\n')}`, 'dim');
}

async function printTable(terminal: Terminal, sessions: Session[]): Promise<void> {
  if (sessions.length === 0) return;
  const { sessionTable } = await import('./session-table.js');
  const width = terminal.isInteractive ? terminal.size.columns : undefined;
  const { heading, rows } = sessionTable(sessions, { width });
  for (const row of [heading, ...rows]) terminal.spans(row);
}

/** The layout that programs read. */
function printPlainly(terminal: Terminal, sessions: Session[]): void {
  const refWidth = sessions.reduce((width, { ref }) => Math.max(width, ref.length), 0);
  for (const session of sessions) {
    const { ref, kind, name, cwd, machine } = session;
    const cells = [ref.padEnd(refWidth), stateOf(session).padEnd(8), kind.padEnd(10), name];
    if (cwd) cells.push(oneLine(cwd));
    if (machine) cells.push(`(${whereabouts(session)})`);
    terminal.line(cells.join('  '));
  }
}

function stateOf({ archived, kept }: Session): string {
  if (archived) return 'archived';
  return kept ? 'kept' : 'live';
}
