import { count } from '@confer/host';
import type { AgentReport } from '@confer/protocol';
import type { Terminal } from '../terminal.js';

const MAX_PROBLEMS_SHOWN = 10;

export function printAgent(terminal: Terminal, report: AgentReport): void {
  const { kind, program, roots, sessions, unreadable, skippedLines, unknownRecordTypes, problems } = report;
  const unknown = Object.entries(unknownRecordTypes).map(([type, times]) => `${type} (${times})`);
  terminal.line(`${kind}: ${count(sessions, 'session')}${unreadable > 0 ? `, ${unreadable} unreadable` : ''}`, 'bold');
  terminal.line(`  program: ${program ?? 'not installed'}`);
  for (const { path, exists } of roots) terminal.line(`  looked in: ${path}${exists ? '' : ' (not there)'}`);
  if (sessions > 0)
    terminal.line(`  lines skipped: ${skippedLines}\n  record types not known: ${unknown.join(', ') || 'none'}`);
  printProblems(terminal, problems);
  terminal.line();
}

export function printProblems(terminal: Terminal, problems: string[]): void {
  for (const problem of problems.slice(0, MAX_PROBLEMS_SHOWN)) terminal.line(`  problem: ${problem}`, 'bad');
  if (problems.length > MAX_PROBLEMS_SHOWN)
    terminal.line(`  ... ${problems.length - MAX_PROBLEMS_SHOWN} more, see --json`);
}
