import * as protocol from '@confer/protocol';
import type * as z from 'zod';
import type { OperationName, Run } from './operations.js';

type Schemas = {
  [Name in OperationName]: {
    input: z.ZodType<Parameters<Run<Name>> extends [unknown, infer Input] ? Input : unknown>;
    output?: z.ZodType<Awaited<ReturnType<Run<Name>>>>;
  };
};

/** What each operation takes and gives. One that streams has no output schema, and is for the same process only. */
export const schemas = {
  listSessions: { input: protocol.listInputSchema, output: protocol.listOutputSchema },
  readSession: { input: protocol.readInputSchema, output: protocol.readOutputSchema },
  streamSession: { input: protocol.readInputSchema },
  exportSession: { input: protocol.exportInputSchema },
  searchSessions: { input: protocol.searchInputSchema, output: protocol.searchOutputSchema },
  askSession: { input: protocol.askInputSchema, output: protocol.askOutputSchema },
  streamAsk: { input: protocol.askInputSchema },
  planAsk: { input: protocol.askInputSchema, output: protocol.askPlanSchema },
  resumeCommand: { input: protocol.sessionInputSchema, output: protocol.resumeOutputSchema },
  renameSession: { input: protocol.renameInputSchema, output: protocol.sessionOutputSchema },
  archiveSession: { input: protocol.archiveInputSchema, output: protocol.sessionOutputSchema },
  forgetSessions: { input: protocol.forgetInputSchema, output: protocol.forgetOutputSchema },
  restoreSession: { input: protocol.sessionInputSchema, output: protocol.restoreOutputSchema },
  sync: { input: protocol.syncInputSchema, output: protocol.syncOutputSchema },
  storage: { input: protocol.noInputSchema, output: protocol.storageOutputSchema },
  doctor: { input: protocol.noInputSchema, output: protocol.doctorOutputSchema },
  getSettings: { input: protocol.settingsInputSchema, output: protocol.settingsOutputSchema },
  setSetting: { input: protocol.setSettingInputSchema, output: protocol.settingsOutputSchema },
  workflowStatus: { input: protocol.aboutWorkflowSchema, output: protocol.statusSchema },
  workflowLog: { input: protocol.aboutWorkflowSchema, output: protocol.logSchema },
  readReport: { input: protocol.readReportInputSchema, output: protocol.reportSchema },
  handOff: { input: protocol.actInputSchema, output: protocol.actOutputSchema },
  resumeWorkflow: { input: protocol.resumeWorkflowInputSchema, output: protocol.resumeWorkflowOutputSchema },
  tell: { input: protocol.tellInputSchema, output: protocol.tellOutputSchema },
  inbox: { input: protocol.inboxInputSchema, output: protocol.inboxSchema },
  describeSelf: { input: protocol.aboutSessionSchema, output: protocol.selfOutputSchema },
  listWorkflows: { input: protocol.aboutSessionSchema, output: protocol.workflowListSchema },
  activity: { input: protocol.activityInputSchema, output: protocol.activitySchema },
  spawn: { input: protocol.spawnInputSchema, output: protocol.spawnOutputSchema },
  waitForWorkflow: { input: protocol.waitInputSchema, output: protocol.waitOutputSchema },
  waitForSession: { input: protocol.sessionInputSchema, output: protocol.sessionResultSchema },
  supervise: { input: protocol.superviseInputSchema },
} satisfies Schemas;
