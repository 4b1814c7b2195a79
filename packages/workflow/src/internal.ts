// Shared by Confer's own packages, and free to change in any release.
export type { SessionLookup, WorkflowContext } from './context.js';
export { act } from './operations/act.js';
export { activity } from './operations/activity.js';
export { browseWorkflows, listStalledTrees, workflowDiff, workflowTimeline } from './operations/browse.js';
export { cleanWork } from './operations/clean.js';
export { diffWork } from './operations/diff.js';
export { inbox } from './operations/inbox.js';
export { launchedSessions } from './operations/launched.js';
export { mergeWork } from './operations/merge.js';
export { readReport, workflowLog, workflowStatus } from './operations/read.js';
export { resume } from './operations/resume.js';
export { describeSelf, listWorkflows } from './operations/self.js';
export { spawn } from './operations/spawn.js';
export { tell } from './operations/tell.js';
export { waitForSession, waitForWorkflow } from './operations/wait.js';
export { watchWork } from './operations/watch.js';
export { supervise } from './supervisor/supervise.js';
