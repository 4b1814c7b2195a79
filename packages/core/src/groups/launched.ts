export { launchedSessions } from '@confer/workflow/internal';
