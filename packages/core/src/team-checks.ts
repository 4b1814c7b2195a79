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

export async function withTeamChecks(
  context: Context,
  name: OperationName,
  input: unknown,
  run: (input: unknown) => Promise<unknown>,
): Promise<unknown> {
  if (!isObject(input)) return run(input);
  if (input.owner !== undefined && !context.isRemote && !hasServer(context)) {
    const hint = 'run `confer login <url>`, or set CONFER_URL and CONFER_TOKEN';
    throw new ConferError('validation_error', 'sessions have owners only on a server, and this machine has none', {
      hint,
    });
  }
  try {
    return await run(input);
  } catch (error) {
    const { session } = input;
    const isMissing = ConferError.is(error) && error.code === 'not_found' && NEED_ORIGINAL.includes(name);
    if (!isMissing || typeof session !== 'string' || !hasServer(context)) throw error;
    const own = await (await import('./groups/team.js')).lookElsewhere(context, session);
    // A part of a name that was not enough must not become an id on the way.
    if (own === undefined || !session.includes('@')) throw error;
    return run({ ...input, session: own });
  }
}
