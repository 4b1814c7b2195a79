export { searchSessions } from '@confer/sessions';
