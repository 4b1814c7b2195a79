import { absolutePath, exclusionPatterns, type FolderPattern } from '@confer/host';
import type { Context } from './context.js';

/** Every spelling of the directories in the `exclude` setting. */
export function excludedFolders(context: Context): FolderPattern[] {
  return exclusionPatterns(context.config.exclude.map((folder) => absolutePath(context, folder)));
}
