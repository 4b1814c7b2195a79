import type { IndexState, Shelf, Store, StoredMessage } from '@confer/store';
import type { Entry } from '../catalog/entry.js';
import { includesKept, sameReader } from '../catalog/revision.js';
import type { Resume } from './original.js';

export async function* storedMessages(
  shelf: Pick<Shelf<unknown, unknown>, 'messages'>,
  key: string,
  from: number,
  to: number,
): AsyncGenerator<StoredMessage> {
  for (let next = from; next < to; ) {
    const page = await shelf.messages(key, next, to);
    if (page.length === 0) return;
    yield* page;
    next += page.length;
  }
}

/** What it takes to read only the new part of a session that the index has an earlier state of. */
export async function resumePoint(
  { index }: Store,
  entry: Entry,
  state: IndexState | undefined,
): Promise<Resume | undefined> {
  if (!state || state.total === 0 || !sameReader(state.revision, entry.revision)) return undefined;
  if (!includesKept(state, entry.kept)) return undefined;
  const bookmark = (await index.notes([entry.key])).get(entry.key);
  if (bookmark?.revision !== state.revision || bookmark.checkpoint === null) return undefined;
  const [last] = await index.messagesAt(entry.key, [state.total - 1]);
  return last && { checkpoint: bookmark.checkpoint, last, losses: state.losses };
}
