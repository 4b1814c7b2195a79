export { exportSession, listSessions, readSession, streamSession } from '@confer/sessions';
