import { dirname, join } from 'node:path';
import { within } from '@confer/host';
import { findRoots } from './catalog/discovery.js';
import type { Refreshed } from './listing/refresh.js';

const MAX_WATCHED_SESSIONS = 5000;

/** The folders in which a change to any session shows, those of the newest first. */
export async function changingFolders({ survey, sessions }: Refreshed): Promise<string[]> {
  const { context } = survey;
  // The user's marks and choices of projects lie in Confer's own home.
  const folders = new Set([context.conferHome, join(context.conferHome, 'data')]);
  for (const { kind, read } of context.adapters) {
    if (!read) continue;
    for (const root of await findRoots(context, kind, read, [])) folders.add(root);
  }
  const isInRoot = within([...folders], false);
  for (const { path } of await sessions.find({}, { limit: MAX_WATCHED_SESSIONS })) {
    if (!path) continue;
    // A new session shows as a new file or folder at any level of the store.
    let folder = dirname(path);
    while (!folders.has(folder) && isInRoot(folder)) {
      folders.add(folder);
      folder = dirname(folder);
    }
  }
  return [...folders];
}
