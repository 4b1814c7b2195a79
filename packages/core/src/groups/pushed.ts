export {
  deleteSession,
  pushManifest,
  receivePush,
  resolveSession,
  sessionFamily,
  withdrawSessions,
} from '@confer/sessions';
