// Excluding a directory stops its pushes. What was pushed before stays, as the server may hold the only copy, and the
// user is told so.
import { absolutePath, count, exclusionPatterns, matching, shellLine, within } from '@confer/host';
import type { Context } from '@confer/sessions';
import { readSharing } from '../sharing.js';
import type { Known } from './manifest.js';

export function excludedFolders(context: Context, typed = context.config.exclude): string[] {
  return typed.map((folder) => absolutePath(context, folder));
}

const wayOut = (folder: string): string => `to take back: ${shellLine(['confer', 'push', '--unshare', folder])}`;

/** A note for each excluded directory that the server still has sessions from. */
export function excludedOnServer(context: Context, known: Map<string, Known>): string[] {
  return excludedFolders(context).flatMap((folder) => {
    const isInside = matching(exclusionPatterns([folder]));
    const left = [...known.values()].filter(({ cwd, removed }) => !removed && isInside(cwd));
    if (left.length === 0) return [];
    return `${folder} is excluded, but the server still has ${count(left.length, 'session')} from there; ${wayOut(folder)}`;
  });
}

/** The same for directories that are being excluded, without asking any server. */
export function excludedAndShared(context: Context, typed: string[]): string[] {
  const shares = Object.entries(readSharing(context).projects);
  return excludedFolders(context, typed).flatMap((folder) =>
    shares
      .filter(([, shared]) => within(shared)(folder) || shared.some(within([folder])))
      .map(([url]) => `what was already pushed from ${folder} stays on ${url}; ${wayOut(folder)}`),
  );
}
