import { failedWith } from '@confer/host';
import { MASKING_VERSION, maskSecrets } from '@confer/masking';
import type { ExtraFacts } from '@confer/protocol';
import { ConferError } from '@confer/protocol';
import { type KeptState, parseSessionKey, type Store, type StoredMessage } from '@confer/store';
import { storedMessages } from '@confer/store/internal';

/** A kept copy's messages as today's rules mask them, also where no sync has rewritten the copy yet. */
export async function* keptMessages(
  store: Store,
  key: string,
  state: KeptState | undefined,
  from = 0,
): AsyncGenerator<StoredMessage> {
  const isOutdated = state !== undefined && needsMasking(state);
  try {
    for await (const message of storedMessages(store.kept, key, from, state?.total ?? 0)) {
      yield isOutdated ? maskMessage(message) : message;
    }
  } catch (cause) {
    // Trouble with one copy is that session's alone.
    if (!failedWith(cause, 'unavailable')) throw cause;
    const message = `the kept copy of session ${parseSessionKey(key).id} is unusable: ${cause.message}`;
    throw new ConferError('unreadable', message, { hint: cause.hint, cause });
  }
}

export function needsMasking({ masking = 0 }: { masking?: number }): boolean {
  return masking < MASKING_VERSION;
}

/** The same object where there was nothing to mask. */
export function maskMessage(message: StoredMessage): StoredMessage {
  const text = maskSecrets(message.text);
  const tools = message.tools.map((name) => maskSecrets(name));
  const paths = message.paths.map((path) => maskSecrets(path));
  const changedPaths = message.changedPaths?.map((path) => maskSecrets(path));
  const isSame = text === message.text && [...tools, ...paths].join() === [...message.tools, ...message.paths].join();
  return isSame ? message : { ...message, text, tools, paths, changedPaths };
}

export function maskFacts<Facts extends ExtraFacts & { name: string; cwd?: string }>(facts: Facts): Facts {
  const { name, cwd, branch, stopped } = facts;
  return {
    ...facts,
    name: maskSecrets(name),
    cwd: cwd && maskSecrets(cwd),
    branch: branch && maskSecrets(branch),
    stopped: stopped && { ...stopped, message: maskSecrets(stopped.message) },
  };
}
