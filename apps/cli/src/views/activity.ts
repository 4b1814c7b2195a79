import { count } from '@confer/host';
import type { Activity } from '@confer/protocol';
import type { Terminal } from '../terminal.js';

export function printActivity(terminal: Terminal, { title, sessions, older }: Activity): void {
  if (title) terminal.line(`=== ${title} ===`, 'bold');
  for (const { sessionId, state, kind, name, updatedAt, error } of sessions) {
    terminal.line(
      `${sessionId.slice(0, 8)}  ${(state ?? 'unknown').padEnd(8)}  ${kind.padEnd(10)}  ${name}  ${age(updatedAt)}`,
    );
    if (error) terminal.line(`          ${error}`, 'bad');
  }
  if (sessions.length === 0) terminal.line('no sessions');
  if (older > 0) terminal.line(`(${count(older, 'session')} idle for over a day: vflow list)`, 'dim');
}

function age(updatedAt: number | null): string {
  if (updatedAt === null) return '-';
  const seconds = Math.floor(Date.now() / 1000) - updatedAt;
  if (seconds < 5) return 'just now';
  if (seconds < 60) return `${seconds}s`;
  if (seconds < 3600) return `${Math.floor(seconds / 60)}m`;
  return `${Math.floor(seconds / 3600)}h`;
}
