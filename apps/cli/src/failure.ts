import type { ConferError } from '@confer/protocol';
import { sessionLine } from './layout.js';
import type { Terminal } from './terminal.js';

const MAX_CANDIDATES_SHOWN = 50;

/** Says what went wrong and the way out, and gives the exit code. */
export function reportFailure(
  error: ConferError,
  terminal: Terminal,
  { label, usage, json }: { label: string; usage: string[]; json: boolean },
): number {
  const { code, message, hint, candidates = [] } = error;
  if (json) terminal.json({ error });
  terminal.note(`${label}: ${message}`);
  if (code === 'not_found' && candidates.length > 0) terminal.note('did you mean:');
  for (const candidate of candidates.slice(0, MAX_CANDIDATES_SHOWN)) terminal.note(sessionLine(candidate));
  if (candidates.length > MAX_CANDIDATES_SHOWN)
    terminal.note(`  ... ${candidates.length - MAX_CANDIDATES_SHOWN} more, see --json`);
  if (hint) terminal.note(`hint: ${hint}`);
  if (code === 'validation_error') for (const line of usage) terminal.note(`usage: ${line}`);
  return code === 'validation_error' || code === 'ambiguous' ? 2 : 1;
}
