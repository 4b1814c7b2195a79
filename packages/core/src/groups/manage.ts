export {
  archiveSession,
  diagnose as doctor,
  renameSession,
  restoreSession,
  resumeCommand,
  storageReport as storage,
  syncSessions as sync,
} from '@confer/sessions';
