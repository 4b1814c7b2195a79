import { count } from '@confer/host';
import type { ServerReport, Viewer } from '@confer/protocol';
import type { Terminal } from '../terminal.js';
import { printProblems } from './doctor.js';

const RIGHTS = {
  read: 'the token reads',
  write: 'the token reads and pushes',
  operator: 'the token is the start-up one',
};

export function rightsOf({ access, projects }: Pick<Viewer, 'access' | 'projects'>): string {
  return projects ? `${RIGHTS[access]}, in ${projects.join(', ')} only` : RIGHTS[access];
}

export function printServer(terminal: Terminal, report: ServerReport): void {
  const { url, from, viewer, machine, shared, pushed, problems } = report;
  terminal.line(`server: ${url ?? 'not known'} (from ${from === 'login' ? 'confer login' : from})`, 'bold');
  if (viewer) terminal.line(`  you: ${viewer.user} on ${machine}; ${rightsOf(viewer)}`);
  if (machine) terminal.line(`  shared: ${shared.join(', ') || 'nothing'}`);
  if (pushed !== null) terminal.line(`  pushed: ${count(pushed, 'session')}`);
  printProblems(terminal, problems);
  terminal.line();
}
