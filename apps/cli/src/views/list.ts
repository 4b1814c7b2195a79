import { count, oneLine } from '@confer/host';
import type { ListOutput } from '@confer/protocol';
import type { Invocation } from '../command.js';
import { whereabouts } from '../layout.js';
import type { Terminal } from '../terminal.js';

/** `sameList` is the command that gave this list, without its limit. */
export function printList(
  terminal: Terminal,
  result: ListOutput,
  suggest: Invocation['suggest'],
  sameList: string[],
): void {
  const { sessions, total, hiddenSubagents, filteredOut } = result;
  const refWidth = sessions.reduce((width, { ref }) => Math.max(width, ref.length), 0);
  for (const session of sessions) {
    const { ref, archived, kept, kind, name, cwd, machine } = session;
    const state = archived ? 'archived' : kept ? 'kept' : 'live';
    terminal.write(ref.padEnd(refWidth), 'accent');
    terminal.write(`  ${state.padEnd(8)}  ${kind.padEnd(10)}  ${name}`);
    terminal.line(`${cwd ? `  ${oneLine(cwd)}` : ''}${machine ? `  (${whereabouts(session)})` : ''}`, 'dim');
  }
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
