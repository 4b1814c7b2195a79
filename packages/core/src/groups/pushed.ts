export { listCalls, listProjects, listPrompts, resolveSession, sessionFamily } from '@confer/sessions';
export { deleteSession, pushManifest, receivePush, withdrawSessions } from '@confer/team';
