import { count } from '@confer/host';
import type { AgentReport } from '@confer/protocol';
import type { Terminal } from '../terminal.js';

const MAX_PROBLEMS_SHOWN = 10;

/** Each agent of which there is any trace, and the others in one line. */
export function printAgents(terminal: Terminal, reports: AgentReport[]): void {
  const absent = reports.filter((report) => !isFound(report)).map(({ kind }) => kind);
  for (const report of reports.filter(isFound)) printAgent(terminal, report);
  if (absent.length > 0) terminal.line(`not found: ${absent.join(', ')} (--json says where Confer looked)\n`, 'dim');
}

function isFound({ program, roots, problems }: AgentReport): boolean {
  return program !== null || roots.some(({ exists }) => exists) || problems.length > 0;
}

function printAgent(terminal: Terminal, report: AgentReport): void {
  const { kind, program, roots, sessions, unreadable, skippedLines, unknownRecordTypes, problems } = report;
  const unknown = Object.entries(unknownRecordTypes).map(([type, times]) => `${type} (${times})`);
  terminal.line(`${kind}: ${count(sessions, 'session')}${unreadable > 0 ? `, ${unreadable} unreadable` : ''}`, 'bold');
  terminal.line(`  program: ${program ?? 'not installed'}`);
  // An agent's places on other systems are of no interest once one of its own is there.
  const present = roots.filter(({ exists }) => exists);
  for (const { path, exists } of present.length > 0 ? present : roots)
    terminal.line(`  looked in: ${path}${exists ? '' : ' (not there)'}`);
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
