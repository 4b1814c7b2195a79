import { ConferError, type Session, type WithdrawInput } from '@confer/protocol';
import { type Context, findSession } from '@confer/sessions';
import type { PushedSession } from '@confer/store';
import { pushedSource } from '../sources/pushed.js';
import { presentPushed } from './present.js';
import { findStored, ownerOf, pushedKey, visible } from './visible.js';

/** Takes the caller's own sessions back. Their machine may push them again. */
export async function withdrawSessions(
  context: Context,
  { origin, sessions }: WithdrawInput,
): Promise<{ removed: Session[] }> {
  const keys = sessions.map((session) => pushedKey({ ...session, origin, owner: ownerOf(context) }));
  return remove(context, await context.shared.pushed.find({ ...visible(context), keys }), 'withdrawn');
}

/** Deletes a pushed session with its sub-agents, for good: no later push brings it back. */
export async function deleteSession(
  context: Context,
  { session: reference }: { session: string },
): Promise<{ removed: Session[] }> {
  const { pushed } = context.shared;
  // Without the machine's own sessions, which would hide their pushed copies.
  const { session } = await findSession(await pushedSource(context), { session: reference });
  const doomed = [await findStored(context, session)];
  // The list grows as it is gone through, and so takes in the sub-agents of sub-agents.
  for (const { owner, origin, id, nativeId = id } of doomed) {
    if (context.visitor && owner !== context.visitor.user) {
      throw new ConferError('forbidden', `the session belongs to ${owner}`, {
        hint: "its owner, or the server's operator, can delete it",
      });
    }
    const children = await pushed.find({
      ...visible(context),
      owner,
      origin,
      parentIds: [id, nativeId],
      subagent: true,
    });
    doomed.push(...children.filter((child) => !doomed.some(({ key }) => key === child.key)));
  }
  return remove(context, doomed, 'deleted');
}

async function remove(
  context: Context,
  sessions: PushedSession[],
  removed: PushedSession['removed'],
): Promise<{ removed: Session[] }> {
  const shown = await presentPushed(context, sessions);
  // A tombstone keeps only what names the session, so that its machine learns of the removal.
  const blank = {
    machine: '',
    name: '',
    foldedName: '',
    isTitled: false,
    archived: false,
    total: 0,
    revision: '',
    digest: '',
    priorDigest: '',
  };
  const tombstones = sessions.map(({ key, owner, origin, kind, id }) => ({
    key,
    owner,
    origin,
    kind,
    id,
    ...blank,
    removed,
  }));
  if (sessions.length > 0)
    await context.shared.pushed.write(tombstones.map((session) => ({ session, messages: [], nameWords: '' })));
  return { removed: shown };
}
