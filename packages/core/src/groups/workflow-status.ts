export { readReport, workflowLog, workflowStatus } from '@confer/workflow/internal';
