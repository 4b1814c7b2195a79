import { drain } from '@confer/host';
import type { SavedUsage } from '@confer/protocol';
import type { IndexState, Store } from '@confer/store';
import type { Entry } from '../catalog/entry.js';
import { includesKept, isCurrent, sameReader } from '../catalog/revision.js';
import { readOriginal } from '../conversation/original.js';
import { resumePoint } from '../conversation/stored.js';
import { mergeUsage, toSavedUsage } from './saved.js';

/** Adds the calls of a read, which may have gone on from a checkpoint, to those that were saved before it. */
export type UsageMerger = (read: SavedUsage | undefined, isResumed: boolean | undefined) => SavedUsage | undefined;

/** Call it before the index is written to. `state` is what the index holds of the session. */
export async function usageMerger(store: Store, entry: Entry, state: IndexState | undefined): Promise<UsageMerger> {
  const { key, kept } = entry;
  const isIndexAhead = state !== undefined && includesKept(state, kept);
  let earlier: SavedUsage | undefined;
  if (isIndexAhead) earlier = (await store.index.notes([key])).get(key)?.usage;
  // A damaged copy is reported where its messages are read.
  else if (kept) earlier = (await store.kept.notes([key], () => undefined)).get(key)?.usage;

  const isSameReader = sameReader((isIndexAhead ? state : kept)?.revision ?? '', entry.revision);
  return (read, isResumed) => {
    if (isResumed) return mergeUsage(earlier, read, 'appended');
    return mergeUsage(earlier, read, isSameReader ? 'reread' : 'reinterpreted');
  };
}

/** A session's calls as they are now. Its source is read only as far as the index is behind, and nothing is written. */
export async function currentUsage(store: Store, entry: Entry): Promise<SavedUsage | undefined> {
  const state = (await store.index.states([entry.key])).get(entry.key);
  const merge = await usageMerger(store, entry, state);
  if (!entry.original || isCurrent(state, entry)) return merge(undefined, false);
  const reading = readOriginal(entry.original, { resume: await resumePoint(store, entry, state), mask: false });
  await drain(reading.messages);
  return merge(toSavedUsage(reading.report.calls), reading.resumed);
}
