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
  listFlows: { input: protocol.noInputSchema, output: protocol.flowCatalogSchema },
  checkFlows: { input: protocol.checkFlowsInputSchema, output: protocol.checkFlowsOutputSchema },
  replayFlow: { input: protocol.replayFlowInputSchema, output: protocol.projectionSchema },
  runFlow: { input: protocol.runFlowInputSchema, output: protocol.flowResultSchema },
  startReceiver: { input: protocol.startReceiverInputSchema, output: protocol.receiverSchema },
  stopReceiver: { input: protocol.noInputSchema, output: protocol.stopReceiverOutputSchema },
  createFlowSession: { input: protocol.createFlowSessionInputSchema, output: protocol.createFlowSessionOutputSchema },
  getFlowSession: { input: protocol.inFlowSessionSchema, output: protocol.flowSessionOutputSchema },
  listBuilds: { input: protocol.listBuildsInputSchema, output: protocol.buildListSchema },
  listSessionFlows: { input: protocol.inFlowSessionSchema, output: protocol.sessionFlowsSchema },
  describeFlow: { input: protocol.aboutFlowSchema, output: protocol.flowDescriptionSchema },
  listFlowRuns: { input: protocol.flowRunsInputSchema, output: protocol.flowRunsSchema },
  flowStatus: { input: protocol.flowStatusInputSchema, output: protocol.flowStatusSchema },
  startFlow: { input: protocol.startFlowInputSchema, output: protocol.startedFlowSchema },
  restartFlow: { input: protocol.restartFlowInputSchema, output: protocol.restartedFlowSchema },
  proceedFlow: { input: protocol.proceedInputSchema, output: protocol.proceedOutputSchema },
  awaitFlow: { input: protocol.awaitFlowInputSchema, output: protocol.awaitFlowOutputSchema },
  flowEvents: { input: protocol.flowEventsInputSchema, output: protocol.flowEventsSchema },
  flowData: { input: protocol.flowDataInputSchema, output: protocol.flowDataSchema },
  flowPayload: { input: protocol.flowPayloadInputSchema, output: protocol.flowPayloadSchema },
  validatePayload: { input: protocol.validatePayloadInputSchema, output: protocol.validatePayloadOutputSchema },
  fetchForm: { input: protocol.fetchFormInputSchema, output: protocol.fetchedFormSchema },
  submitForm: { input: protocol.submitFormInputSchema, output: protocol.submittedFormSchema },
} satisfies Schemas;
