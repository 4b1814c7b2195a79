export { launchedSessions } from '@confer/workflow';
