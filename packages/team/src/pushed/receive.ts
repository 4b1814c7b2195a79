import { oneLine, within, withoutControls } from '@confer/host';
import { MASKING_VERSION, maskSecrets } from '@confer/masking';
import { ConferError, type Manifest, type ReceivePushInput, type SessionChange } from '@confer/protocol';
import { foldName } from '@confer/resolver';
import { fileTag, wordsOf } from '@confer/search';
import { type Context, extraFactsOf, maskFacts, maskUsage, mergeUsage, remoteName } from '@confer/sessions';
import type { PushedChange, PushedSession } from '@confer/store';
import { maskPushedAgain } from './remask.js';
import { ownerOf, pushedKey } from './visible.js';

const MANIFEST_PAGE = 2000;

/** What the server has of the caller's sessions from one machine. */
export async function pushManifest(
  context: Context,
  { origin, after = 0 }: { origin: string; after?: number },
): Promise<Manifest> {
  const filter = { owner: ownerOf(context), origin, withRemoved: true, afterVersion: after };
  const page = await context.shared.pushed.find(filter, { limit: MANIFEST_PAGE });
  const sessions = page
    .filter((session) => session.removed || mayTouch(context, session))
    .map(({ kind, id, nativeId, cwd, total, revision, digest, priorDigest, removed }) => ({
      kind,
      id,
      nativeId,
      cwd,
      total,
      revision,
      digest,
      priorDigest,
      removed,
    }));
  return { sessions, next: page.length === MANIFEST_PAGE ? (page.at(-1)?.version ?? null) : null };
}

/** The owner is part of each key, so nobody can write to another's session. A change that is sent twice counts once. */
export async function receivePush(
  context: Context,
  { origin, machine, changes }: ReceivePushInput,
): Promise<{ stored: boolean[] }> {
  const { pushed } = context.shared;
  await maskPushedAgain(pushed);
  const from = { owner: ownerOf(context), origin, machine };
  const keys = changes.map((change) => pushedKey({ ...change, ...from }));
  if (new Set(keys).size < keys.length)
    throw new ConferError('validation_error', 'a push may change each session once');
  const current = async (): Promise<Map<string, PushedSession>> =>
    new Map((await pushed.find({ keys })).map((session) => [session.key, session]));

  const before = await current();
  const earlierUsage = await pushed.usage?.(keys);
  const writes = changes.map(({ usage, ...change }) => {
    const write = writeOf(change, from, before);
    const earlier = earlierUsage?.get(write.session.key);
    // The sender may have lost calls that were paid for. Its reader may also be a newer one, which gives other ids.
    return { ...write, usage: mergeUsage(earlier, usage && maskUsage(usage), 'reinterpreted') };
  });
  const outside = [...writes.map(({ session }) => session), ...before.values()].find(
    (session) => !mayTouch(context, session),
  );
  if (outside) {
    const hint = 'push only the projects that the token is for, or ask for another';
    throw new ConferError('forbidden', `session ${outside.id} is outside this token's projects`, { hint });
  }
  const made = await pushed.write(writes);
  // A write that was not made may be a repeat of one that was.
  const after = made.every(Boolean) ? before : await current();
  const isThere = ({ key, digest, revision }: PushedSession): boolean =>
    after.get(key)?.digest === digest && after.get(key)?.revision === revision;
  return { stored: writes.map(({ session }, at) => made[at] || isThere(session)) };
}

function mayTouch({ visitor }: Context, { cwd, repository }: PushedSession): boolean {
  const place = visitor?.place;
  return !place || place.repositories.includes(repository ?? '') || within(place.folders, false)(cwd);
}

/** The sender has masked its text. It is masked again, since a sender can be any program. */
function writeOf(
  change: SessionChange,
  from: Pick<PushedSession, 'owner' | 'origin' | 'machine'>,
  before: Map<string, PushedSession>,
): PushedChange {
  const { base, from: first, messages, ...facts } = change;
  const key = pushedKey({ ...facts, ...from });
  const stored = before.get(key);
  if (base === (stored?.digest ?? null) && first > (stored?.total ?? 0)) {
    throw new ConferError('validation_error', `the messages of ${facts.id} start at ${first}, which leaves a gap`);
  }
  const name = oneLine(withoutControls(maskSecrets(facts.name)));
  const session: PushedSession = {
    ...facts,
    ...extraFactsOf(maskFacts(facts)),
    ...from,
    key,
    name,
    foldedName: foldName(name),
    repository: facts.repository && remoteName(facts.repository),
    updatedAt: facts.updatedAt && new Date(facts.updatedAt).toISOString(),
    settings: facts.settings ?? stored?.settings,
    total: first + messages.length,
    masking: MASKING_VERSION,
  };
  const indexed = messages.map((message, at) => {
    const text = maskSecrets(message.text);
    return { ...message, index: first + at, text, words: wordsOf(text), tags: message.paths.map(fileTag) };
  });
  return { session, base, messages: indexed, nameWords: facts.isTitled ? wordsOf(name) : '' };
}
