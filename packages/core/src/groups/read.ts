export { exportSession, latestSession, listSessions, readSession, streamSession } from '@confer/sessions';
