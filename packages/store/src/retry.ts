import { ConferError } from '@confer/protocol';

const MAX_CONFLICTS = 500;

/** What an attempt gives when another writer got in first. */
export const CONFLICT = Symbol('conflict');

/** Repeats an attempt that reads a stream, decides and appends, until the stream has not moved in between. */
export async function retryOnConflict<T>(attempt: () => Promise<T | typeof CONFLICT>): Promise<T> {
  for (let conflicts = 0; conflicts < MAX_CONFLICTS; conflicts++) {
    const result = await attempt();
    if (result !== CONFLICT) return result;
  }
  throw new ConferError('unavailable', 'the journal is too busy', { hint: 'try again' });
}
