export { exportSession, latestSession, listSessions, readSession, streamSession, usage } from '@confer/sessions';
