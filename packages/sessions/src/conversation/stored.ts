import type { IndexState, Store } from '@confer/store';
import type { Entry } from '../catalog/entry.js';
import { includesKept, sameReader } from '../catalog/revision.js';
import type { Resume } from './original.js';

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
