// What a caller is told who asks one machine for what only a server, or another machine, has.
import { isObject } from '@confer/host';
import { ConferError } from '@confer/protocol';
import { hasServer } from '@confer/team/has-server';
import type { Context } from './context.js';
import type { OperationName } from './operations.js';

/** These act on the original of their `session`, which only its own machine has. */
const NEED_ORIGINAL: readonly OperationName[] = [
  'resumeCommand',
  'renameSession',
  'archiveSession',
  'restoreSession',
  'tell',
  'waitForSession',
  'listWorkflows',
];

export function assertKnowsOwners(context: Context): void {
  if (context.isRemote || hasServer(context)) return;
  const hint = 'run `confer login <url>`, or set CONFER_URL and CONFER_TOKEN';
  throw new ConferError('validation_error', 'sessions have owners only on a server, and this machine has none', {
    hint,
  });
}

/**
 * After an operation has not found its session. It throws the cause, which may be that a teammate has the session.
 * For one of this machine's own that was written `<id>@<machine>`, it gives an input to try again with.
 */
export async function explainMiss(
  context: Context,
  name: OperationName,
  input: unknown,
  miss: ConferError,
): Promise<object> {
  if (!NEED_ORIGINAL.includes(name) || !hasServer(context)) throw miss;
  if (!isObject(input) || typeof input.session !== 'string') throw miss;
  const own = await (await import('./groups/team.js')).lookElsewhere(context, input.session);
  // A part of a name that was not enough must not become an id on the way.
  if (own === undefined || !input.session.includes('@')) throw miss;
  return { ...input, session: own };
}
