export {
  type Facts,
  factsSchema,
  type Json,
  type ModelCall,
  type ReadEvent,
  readEventSchema,
  type SessionSettings,
  type Source,
  sourceSchema,
} from './adapter-data.js';
export * from './config.js';
export { type Candidate, ConferError, type ErrorBody, type ErrorCode, errorCodes } from './errors.js';
export {
  type Build,
  type Flow,
  type FormField,
  flowSchema,
  type InputDeclaration,
  type Profile,
  type Step,
  stepSchema,
} from './flow/definition.js';
export type { Attention, EventBlock, FlowEvent } from './flow/events.js';
export { type CallExchange, type Exchange, type FlowLog, type FormExchange, flowLogSchema } from './flow/log.js';
export type { FlowEnding, FlowExchangeRow, FlowFinding, FlowRefusal } from './flow/report.js';
export {
  type Ack,
  type InputField,
  type InputsRequired,
  type MissedStep,
  type Outcome,
  type Projection,
  projectionSchema,
  type StepState,
} from './flow/status.js';
export * from './json-schema.js';
export type { Limits } from './limits.js';
export { type Detail, type Message, messageSchema, type Role, type Todo } from './message.js';
export { type Activity, type ActivityInput, activityInputSchema, activitySchema } from './operations/activity.js';
export * from './operations/adapters.js';
export * from './operations/ask.js';
export * from './operations/ask-history.js';
export * from './operations/blame.js';
export * from './operations/briefing.js';
export * from './operations/changes.js';
export * from './operations/contents.js';
export * from './operations/export.js';
export * from './operations/family.js';
export {
  type CheckedFlows,
  checkFlowsInputSchema,
  checkFlowsOutputSchema,
  type FlowCatalog,
  type FlowResult,
  type FlowRuns,
  type FlowSuiteResult,
  flowCatalogSchema,
  flowResultSchema,
  flowRunsInputSchema,
  flowRunsSchema,
  flowSuiteResultSchema,
  listFlowsInputSchema,
  type PlacedFault,
  type RunFlowInput,
  type RunFlowSuiteInput,
  replayFlowInputSchema,
  runFlowInputSchema,
  runFlowSuiteInputSchema,
  type SuiteFlow,
} from './operations/flow-commands.js';
export * from './operations/flow-loop.js';
export {
  type FetchedForm,
  type FetchFormInput,
  type FlowData,
  type FlowDataInput,
  type FlowEvents,
  type FlowEventsInput,
  type FlowPayload,
  type FlowPayloadInput,
  fetchedFormSchema,
  fetchFormInputSchema,
  flowDataInputSchema,
  flowDataSchema,
  flowEventsInputSchema,
  flowEventsSchema,
  flowPayloadInputSchema,
  flowPayloadSchema,
  type SubmitFormInput,
  type SubmittedForm,
  submitFormInputSchema,
  submittedFormSchema,
  type ValidatePayloadInput,
  type ValidatePayloadOutput,
  type Verdict,
  validatePayloadInputSchema,
  validatePayloadOutputSchema,
  type WholeFlowPayload,
  wholeFlowPayloadInputSchema,
  wholeFlowPayloadSchema,
} from './operations/flow-records.js';
export {
  type AboutFlow,
  aboutFlowSchema,
  type BuildList,
  buildListSchema,
  type CreatedFlowSession,
  type CreateFlowSessionInput,
  createFlowSessionInputSchema,
  createFlowSessionOutputSchema,
  type FlowConfig,
  type FlowDescription,
  type FlowSession,
  type FlowSessionOutput,
  type FlowSummary,
  flowConfigSchema,
  flowDescriptionSchema,
  flowSessionOutputSchema,
  getFlowSessionInputSchema,
  type InFlowSession,
  inFlowSessionSchema,
  listBuildsInputSchema,
  type ReceiverState,
  receiverSchema,
  type SessionFlows,
  sessionFlowsSchema,
  startReceiverInputSchema,
  stopReceiverOutputSchema,
} from './operations/flow-sessions.js';
export * from './operations/list.js';
export {
  type LoginInput,
  type LoginOutput,
  type LogoutOutput,
  loginInputSchema,
  loginOutputSchema,
  logoutOutputSchema,
  type ServerReport,
} from './operations/login.js';
export * from './operations/manage.js';
export {
  type Inbox,
  inboxInputSchema,
  inboxSchema,
  type Origin,
  type Receipt,
  type TellInput,
  type TellOutput,
  tellInputSchema,
  tellOutputSchema,
} from './operations/messages.js';
export {
  type Manifest,
  machineSchema,
  manifestInputSchema,
  manifestSchema,
  type PushInput,
  type PushOutput,
  pushInputSchema,
  pushOutputSchema,
  type ReceivePushInput,
  receivedPushSchema,
  receivePushInputSchema,
  removedSchema,
  type SessionChange,
  type WithdrawInput,
  withdrawInputSchema,
} from './operations/push.js';
export {
  type ContentOptions,
  type ReadInput,
  type ReadOutput,
  readInputSchema,
  readOutputSchema,
  type Transcript,
  type Window,
} from './operations/read.js';
export * from './operations/search.js';
export {
  type AboutSession,
  aboutSessionSchema,
  type SelfOutput,
  type SessionDetails,
  selfOutputSchema,
} from './operations/self.js';
export * from './operations/settings.js';
export * from './operations/setup.js';
export * from './operations/spawn.js';
export * from './operations/tokens.js';
export * from './operations/upkeep.js';
export * from './operations/usage.js';
export * from './operations/work.js';
export {
  type AboutWorkflow,
  type ActInput,
  type ActOutput,
  aboutWorkflowSchema,
  actInputSchema,
  actOutputSchema,
  type CheckView,
  type Health,
  type ListWorkflowsInput,
  listWorkflowsInputSchema,
  logSchema,
  type Next,
  type PlannedTask,
  proposedTasksSchema,
  type Report,
  type RoleChoice,
  type RoleConfig,
  type RunView,
  readReportInputSchema,
  reportSchema,
  statusSchema,
  type WaitInput,
  type WatchInput,
  type WatchOutput,
  type WorkflowConfig,
  type WorkflowList,
  type WorkflowLog,
  type WorkflowStatus,
  type WorktreeView,
  waitInputSchema,
  waitOutputSchema,
  watchInputSchema,
  watchOutputSchema,
  workflowListSchema,
} from './operations/workflow.js';
export * from './operations/workflow-views.js';
export type { SavedCall, SavedUsage } from './saved-usage.js';
export * from './selection.js';
export {
  type Except,
  type ExtraFacts,
  originSchema,
  pageSchema,
  type Session,
  type SessionFilter,
  sessionSchema,
} from './session.js';
