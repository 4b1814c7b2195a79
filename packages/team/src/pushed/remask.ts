// Every write moves a session to the end of the order of versions, and is masked by today's rules. So while any
// session is left that only earlier rules have seen, the first in that order is one.
import { failedWith } from '@confer/host';
import { MASKING_VERSION } from '@confer/masking';
import { foldName } from '@confer/resolver';
import { fileTag, wordsOf } from '@confer/search';
import { maskFacts, maskMessage, maskUsage, needsMasking, storedMessages } from '@confer/sessions';
import type { PushedChange, PushedSession, PushedSessions, StoredMessage } from '@confer/store';

const SESSIONS_PER_WRITE = 50;

const runs = new WeakMap<PushedSessions, Promise<void>>();

/** Puts the pushed sessions through today's masking rules, once for each store. */
export function maskPushedAgain(pushed: PushedSessions): Promise<void> {
  const run =
    runs.get(pushed) ??
    maskAll(pushed).catch((error: unknown) => {
      runs.delete(pushed);
      // A store that cannot be written can still be read. The next operation tries again.
      if (!failedWith(error, 'unavailable')) throw error;
    });
  runs.set(pushed, run);
  return run;
}

async function maskAll(pushed: PushedSessions): Promise<void> {
  let hasWritten = false;
  for (;;) {
    const oldest = await pushed.find({ afterVersion: 0 }, { limit: SESSIONS_PER_WRITE });
    const changes: PushedChange[] = [];
    for (const { version: _, ...session } of oldest.filter(needsMasking)) changes.push(await changeOf(pushed, session));
    if (changes.length === 0) break;
    await pushed.write(changes);
    hasWritten = true;
  }
  if (hasWritten) await pushed.scrub?.();
}

async function changeOf(pushed: PushedSessions, stored: PushedSession): Promise<PushedChange> {
  // A change is one run of messages, so it reaches from the first that differs to the last.
  const run: StoredMessage[] = [];
  let length = 0;
  for await (const message of storedMessages(pushed, stored.key, 0, stored.total)) {
    const masked = maskMessage(message);
    if (masked !== message || run.length > 0) run.push(masked);
    if (masked !== message) length = run.length;
  }
  const facts = maskFacts(stored);
  const usage = (await pushed.usage?.([stored.key]))?.get(stored.key);
  return {
    usage: usage && maskUsage(usage),
    session: { ...facts, foldedName: foldName(facts.name), masking: MASKING_VERSION },
    base: stored.digest,
    messages: run
      .slice(0, length)
      .map((message) => ({ ...message, words: wordsOf(message.text), tags: message.paths.map(fileTag) })),
    nameWords: facts.isTitled ? wordsOf(facts.name) : '',
  };
}
