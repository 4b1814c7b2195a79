import type { SyncOutput } from '@confer/protocol';
import { type Context, syncSessions } from '@confer/sessions';

export {
  archiveSession,
  diagnose as doctor,
  renameSession,
  restoreSession,
  resumeCommand,
  storageReport as storage,
} from '@confer/sessions';

export async function sync(context: Context, input: { rebuild?: boolean }): Promise<SyncOutput> {
  const output = await syncSessions(context, input);
  // A home that has served keeps the sessions that were pushed to it, and those get today's masking too.
  await (await import('./team.js')).maskPushedAgain(context.store.pushed);
  return output;
}
