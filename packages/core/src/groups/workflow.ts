export {
  activity,
  browseWorkflows,
  describeSelf,
  listWorkflows,
  spawn,
  supervise,
  waitForSession,
  waitForWorkflow,
  workflowTimeline,
} from '@confer/workflow/internal';
