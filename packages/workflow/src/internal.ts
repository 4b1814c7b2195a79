// Shared by Confer's own packages, and free to change in any release.
export { act } from './act.js';
export { activity } from './activity.js';
export { browseWorkflows, workflowTimeline } from './browse.js';
export { inbox } from './inbox.js';
export { launchedSessions } from './launched.js';
export { readReport, workflowLog, workflowStatus } from './look.js';
export { resume } from './resume.js';
export { describeSelf, listWorkflows } from './self.js';
export { spawn } from './spawn.js';
export { supervise } from './supervisor/supervise.js';
export { tell } from './tell.js';
export { waitForSession, waitForWorkflow } from './wait.js';
