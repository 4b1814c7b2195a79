export {
  archiveSession,
  diagnose as doctor,
  forgetSessions,
  renameSession,
  restoreSession,
  resumeCommand,
  storageReport as storage,
  syncSessions as sync,
} from '@confer/sessions';
