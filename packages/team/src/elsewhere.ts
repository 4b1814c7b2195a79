import { shellLine } from '@confer/host';
import { ConferError } from '@confer/protocol';
import { type Context, withSource } from '@confer/sessions';
import { localReference } from './sources/machines.js';

/**
 * For a reference that an operation on this machine's sessions did not find. It throws if the session is on another
 * machine, and gives the plain reference if it is this machine's own, written `<id>@<machine>`.
 */
export async function lookElsewhere(context: Context, reference: string): Promise<string | undefined> {
  // The operation's own failure says more than one of this second look.
  const resolution = await withSource(context, (source) => source.resolve({ session: reference })).catch(
    () => undefined,
  );
  const [session, rival] = resolution?.matches ?? [];
  if (!session || rival) return undefined;
  if (!session.remote) return localReference(session);

  const { ref, owner, machine } = session;
  const [read, carryOn] = [shellLine(['vrefer', ref]), shellLine(['confer', 'continue', ref])];
  throw new ConferError('not_found', `${ref} is on ${owner}'s machine ${machine}, and this works only there`, {
    hint: `to read it: ${read}; to carry it on here: ${carryOn}`,
  });
}
