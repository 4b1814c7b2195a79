import { ConferError, type DoctorOutput, type StorageOutput, type SyncOutput } from '@confer/protocol';
import { type Context, diagnose, storageReport, syncSessions } from '@confer/sessions';

export {
  archiveSession,
  renameSession,
  restoreSession,
  resumeCommand,
} from '@confer/sessions';

export async function sync(context: Context, input: { rebuild?: boolean }): Promise<SyncOutput> {
  const output = await syncSessions(context, input);
  // A home that has served keeps the sessions that were pushed to it, and those get today's masking too.
  await (await import('./team.js')).maskPushedAgain(context.store.pushed);
  return output;
}

export async function doctor(context: Context): Promise<DoctorOutput> {
  const { serverReport } = await import('./team.js');
  return { ...(await diagnose(context)), server: await serverReport(context) };
}

export async function storage(context: Context): Promise<StorageOutput> {
  const { pushedStorage } = await import('./team.js');
  const report = await storageReport(context);
  try {
    return { ...report, pushed: await pushedStorage(context) };
  } catch (error) {
    if (!ConferError.is(error)) throw error;
    return { ...report, warnings: [...report.warnings, `pushed sessions are not counted: ${error.message}`] };
  }
}
