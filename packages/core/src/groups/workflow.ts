export {
  activity,
  describeSelf,
  listWorkflows,
  spawn,
  supervise,
  waitForSession,
  waitForWorkflow,
} from '@confer/workflow';
