import {
  type Context,
  directoryAround,
  isArchivedByUser,
  localOnly,
  openDirectory,
  readSession,
  totalUsage,
} from '@confer/sessions';
import type { SessionLookup } from '@confer/workflow/internal';

/** Answers what workflows ask about sessions. */
export function sessionLookup(context: Context): SessionLookup {
  return {
    openDirectory: () => openDirectory(context),
    isArchived: (id) => isArchivedByUser(context, id),
    read: (input) => readSession(localOnly(context), input),
    brief: async (input) => (await import('@confer/ask')).briefSession(context, input),
    usageOf: (references, options) => totalUsage(options?.anywhere ? context : localOnly(context), references),
    findAnywhere: (reference) => directoryAround(context, reference),
  };
}
