import { oneLine } from '@confer/host';
import type { Candidate, Session } from '@confer/protocol';

/** Lines with every column but the last padded to its widest cell. */
export function table(rows: readonly (readonly string[])[]): string[] {
  const widths: number[] = [];
  for (const row of rows) for (const [at, cell] of row.entries()) widths[at] = Math.max(widths[at] ?? 0, cell.length);
  return rows.map((row) =>
    row
      .map((cell, at) => cell.padEnd(widths[at] ?? 0))
      .join('  ')
      .trimEnd(),
  );
}

/** One line that tells a session from its namesakes. */
export function sessionLine(session: Omit<Candidate, 'sessionId'>): string {
  const { ref, name, kind, cwd, updatedAt } = session;
  const lastActive = updatedAt && `${updatedAt.slice(0, 16).replace('T', ' ')} UTC`;
  const about = [kind, whereabouts(session), cwd, lastActive].filter(Boolean).join(' · ');
  return `  ${ref}  ${name}  (${oneLine(about)})`;
}

/** The states that follow a session's kind in a heading. */
export function states(session: Session): string {
  const parts = [session.archived && 'archived', session.kept && 'kept', whereabouts(session)];
  return parts.map((part) => (part ? ` · ${part}` : '')).join('');
}

/** In a word or two. Empty for a session that did not end on a failure. */
export function ending({ stopped }: Session): string {
  if (!stopped) return '';
  return stopped.reason === 'limit' ? 'hit limit' : 'error';
}

/** Empty where there is no server. */
export function whereabouts({ machine, owner }: Pick<Session, 'machine' | 'owner'>): string {
  return oneLine([owner, machine].filter(Boolean).join(' on '));
}

export function byteSize(bytes: number): string {
  const unit = Math.min(3, Math.floor(Math.log10(Math.max(1, bytes)) / 3));
  return `${(bytes / 1000 ** unit).toFixed(unit === 0 ? 0 : 1)} ${['B', 'kB', 'MB', 'GB'][unit]}`;
}
