import { type Context, directoryElsewhere, openDirectory, readSession } from '@confer/sessions';
import type { SessionLookup } from '@confer/workflow/internal';

/** Answers what workflows ask about sessions. */
export function sessionLookup(context: Context): SessionLookup {
  return {
    openDirectory: () => openDirectory(context),
    read: (input) => readSession({ ...context, elsewhere: undefined }, input),
    findAnywhere: context.elsewhere && ((reference) => directoryElsewhere(context, reference)),
  };
}
