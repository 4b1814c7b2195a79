import { ConferError } from '@confer/protocol';
import { usageError } from './command.js';
import type { Terminal } from './terminal.js';

/** Asks before a change, and throws unless the answer is yes. `otherwise` is such as "nothing was removed". */
export async function requireConsent(terminal: Terminal, question: string, otherwise: string): Promise<void> {
  const answer = await terminal.confirm(question);
  if (answer === undefined) throw usageError(`${otherwise}: there is no terminal to ask on`, 'add --yes to go ahead');
  if (!answer) throw new ConferError('unavailable', otherwise);
}
