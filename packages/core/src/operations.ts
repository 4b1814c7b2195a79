// The one place where an operation is declared. Its method on `Confer`, the checks of its input, its HTTP route and
// its part of the OpenAPI document all follow from its line here. Schemas are given by name and code by `import()`,
// so that a command loads only what it runs. A file in `groups/` picks a part of a package that is too large to load whole.
import type * as protocol from '@confer/protocol';
import type { Context } from './context.js';

type Runner = (context: Context, input: never) => Promise<unknown>;

type SchemaName = Extract<keyof typeof protocol, `${string}Schema`>;

interface Declaration {
  input: SchemaName;
  /** An operation that streams has none, and is for the same process only. */
  output?: SchemaName;
  /** The least that a remote caller's token must allow. Without it, the operation is local. */
  needs?: 'read' | 'write' | 'operator';
  /** What a remote caller gets unless it asks for less or, up to a limit, for more. */
  page?: { limit: number } | { maxTokens: number };
  /** It runs a caller's pattern, or its time and memory grow with what is stored or sent. A server runs it apart. */
  isCostly?: boolean;
}

interface Operation<R, Input, Output> extends Omit<Declaration, 'input' | 'output'> {
  /** A remote operation may be offered to other machines. A local one acts on the caller's own. */
  scope: 'local' | 'remote';
  input: Input;
  output: Output;
  load(): Promise<R>;
}

type OutputName<D> = D extends { output: infer Name } ? Name : undefined;

/** Declares the operations that one module exports. It is loaded only when one of them runs. */
function from<Module extends Record<keyof Declared, Runner>, const Declared extends Record<string, Declaration>>(
  load: () => Promise<Module>,
  declared: Declared,
): { -readonly [N in keyof Declared]: Operation<Module[N], Declared[N]['input'], OutputName<Declared[N]>> } {
  const entries = Object.entries(declared).map(([name, declaration]) => {
    const scope = declaration.needs ? 'remote' : 'local';
    return [name, { ...declaration, scope, load: async () => (await load())[name] }];
  });
  return Object.fromEntries(entries);
}

/** Everything that Confer can do. The CLI, HTTP and MCP only translate to and from these. */
export const operations = {
  ...from(() => import('./groups/read.js'), {
    listSessions: {
      input: 'listInputSchema',
      output: 'listOutputSchema',
      needs: 'read',
      page: { limit: 100 },
      isCostly: true,
    },
    readSession: {
      input: 'readInputSchema',
      output: 'readOutputSchema',
      needs: 'read',
      page: { maxTokens: 250_000 },
      isCostly: true,
    },
    latestSession: { input: 'latestInputSchema', output: 'latestOutputSchema' },
    usage: { input: 'usageInputSchema', output: 'usageOutputSchema', needs: 'read', isCostly: true },
    streamSession: { input: 'readInputSchema' },
    exportSession: { input: 'exportInputSchema' },
  }),
  ...from(() => import('./groups/search.js'), {
    searchSessions: {
      input: 'searchInputSchema',
      output: 'searchOutputSchema',
      needs: 'read',
      page: { limit: 10 },
      isCostly: true,
    },
  }),
  ...from(() => import('@confer/blame'), {
    blame: { input: 'blameInputSchema', output: 'blameOutputSchema' },
  }),
  ...from(() => import('@confer/ask'), {
    askSession: { input: 'askInputSchema', output: 'askOutputSchema' },
    streamAsk: { input: 'askInputSchema' },
    planAsk: { input: 'askInputSchema', output: 'askPlanSchema' },
    askHistory: { input: 'askHistoryInputSchema', output: 'askHistoryOutputSchema' },
    planAskHistory: { input: 'askHistoryInputSchema', output: 'askHistoryPlanSchema' },
    briefSession: { input: 'briefingInputSchema', output: 'briefingSchema' },
    listSuccessors: { input: 'noInputSchema', output: 'successorsSchema' },
    prepareHandover: { input: 'briefingInputSchema', output: 'handoverSchema' },
  }),
  ...from(() => import('./groups/manage.js'), {
    resumeCommand: { input: 'sessionInputSchema', output: 'resumeOutputSchema' },
    renameSession: { input: 'renameInputSchema', output: 'sessionOutputSchema' },
    archiveSession: { input: 'archiveInputSchema', output: 'sessionOutputSchema' },
    restoreSession: { input: 'sessionInputSchema', output: 'restoreOutputSchema' },
    sync: { input: 'syncInputSchema', output: 'syncOutputSchema' },
    storage: { input: 'noInputSchema', output: 'storageOutputSchema' },
    doctor: { input: 'noInputSchema', output: 'doctorOutputSchema' },
  }),
  ...from(() => import('./groups/workflow-status.js'), {
    workflowStatus: { input: 'aboutWorkflowSchema', output: 'statusSchema' },
    workflowLog: { input: 'aboutWorkflowSchema', output: 'logSchema' },
    readReport: { input: 'readReportInputSchema', output: 'reportSchema' },
  }),
  ...from(() => import('./groups/handoff.js'), {
    handOff: { input: 'actInputSchema', output: 'actOutputSchema' },
    resumeWorkflow: { input: 'resumeWorkflowInputSchema', output: 'resumeWorkflowOutputSchema' },
    tell: { input: 'tellInputSchema', output: 'tellOutputSchema' },
    inbox: { input: 'inboxInputSchema', output: 'inboxSchema' },
  }),
  ...from(() => import('./groups/workflow.js'), {
    describeSelf: { input: 'aboutSessionSchema', output: 'selfOutputSchema', needs: 'read', isCostly: true },
    listWorkflows: { input: 'listWorkflowsInputSchema', output: 'workflowListSchema' },
    browseWorkflows: {
      input: 'pageSchema',
      output: 'workflowSummariesSchema',
      needs: 'operator',
      page: { limit: 100 },
      isCostly: true,
    },
    workflowTimeline: {
      input: 'timelineInputSchema',
      output: 'timelineSchema',
      needs: 'operator',
      page: { limit: 200 },
      isCostly: true,
    },
    workflowDiff: { input: 'workflowDiffInputSchema', output: 'workflowDiffSchema', needs: 'operator', isCostly: true },
    activity: { input: 'activityInputSchema', output: 'activitySchema' },
    spawn: { input: 'spawnInputSchema', output: 'spawnOutputSchema' },
    waitForWorkflow: { input: 'waitInputSchema', output: 'waitOutputSchema' },
    waitForSession: { input: 'waitForSessionInputSchema', output: 'sessionResultSchema' },
    watchWork: { input: 'watchInputSchema', output: 'watchOutputSchema' },
    diffWork: { input: 'diffInputSchema', output: 'diffOutputSchema' },
    mergeWork: { input: 'mergeInputSchema', output: 'mergeOutputSchema' },
    cleanWork: { input: 'cleanInputSchema', output: 'cleanOutputSchema' },
    supervise: { input: 'superviseInputSchema' },
  }),
  ...from(() => import('@confer/flow-runner'), {
    listFlows: { input: 'listFlowsInputSchema', output: 'flowCatalogSchema' },
    checkFlows: { input: 'checkFlowsInputSchema', output: 'checkFlowsOutputSchema' },
    replayFlow: { input: 'replayFlowInputSchema', output: 'projectionSchema' },
    runFlow: { input: 'runFlowInputSchema', output: 'flowResultSchema' },
    runFlowSuite: { input: 'runFlowSuiteInputSchema', output: 'flowSuiteResultSchema' },
    startReceiver: { input: 'startReceiverInputSchema', output: 'receiverSchema' },
    stopReceiver: { input: 'noInputSchema', output: 'stopReceiverOutputSchema' },
    createFlowSession: {
      input: 'createFlowSessionInputSchema',
      output: 'createFlowSessionOutputSchema',
      needs: 'write',
    },
    getFlowSession: { input: 'getFlowSessionInputSchema', output: 'flowSessionOutputSchema', needs: 'read' },
    listBuilds: { input: 'listBuildsInputSchema', output: 'buildListSchema', needs: 'read' },
    listSessionFlows: { input: 'inFlowSessionSchema', output: 'sessionFlowsSchema', needs: 'read' },
    describeFlow: { input: 'aboutFlowSchema', output: 'flowDescriptionSchema', needs: 'read' },
    describeFlowConfig: { input: 'aboutFlowSchema', output: 'flowConfigSchema', needs: 'read' },
    listFlowRuns: { input: 'flowRunsInputSchema', output: 'flowRunsSchema', needs: 'read' },
    flowStatus: { input: 'flowStatusInputSchema', output: 'flowStatusSchema', needs: 'read' },
    startFlow: { input: 'startFlowInputSchema', output: 'startedFlowSchema', needs: 'write' },
    restartFlow: { input: 'restartFlowInputSchema', output: 'restartedFlowSchema', needs: 'write' },
    proceedFlow: { input: 'proceedInputSchema', output: 'proceedOutputSchema', needs: 'write' },
    awaitFlow: { input: 'awaitFlowInputSchema', output: 'awaitFlowOutputSchema', needs: 'write' },
    flowEvents: { input: 'flowEventsInputSchema', output: 'flowEventsSchema', needs: 'read' },
    flowData: { input: 'flowDataInputSchema', output: 'flowDataSchema', needs: 'read' },
    flowPayload: { input: 'flowPayloadInputSchema', output: 'flowPayloadSchema', needs: 'read', isCostly: true },
    wholeFlowPayload: {
      input: 'wholeFlowPayloadInputSchema',
      output: 'wholeFlowPayloadSchema',
      needs: 'read',
      isCostly: true,
    },
    validatePayload: {
      input: 'validatePayloadInputSchema',
      output: 'validatePayloadOutputSchema',
      needs: 'read',
      isCostly: true,
    },
    fetchForm: { input: 'fetchFormInputSchema', output: 'fetchedFormSchema', needs: 'write' },
    submitForm: { input: 'submitFormInputSchema', output: 'submittedFormSchema', needs: 'write' },
  }),
  ...from(() => import('./groups/pushed.js'), {
    resolveSession: { input: 'findSessionInputSchema', output: 'candidatesSchema', needs: 'read', isCostly: true },
    sessionFamily: { input: 'findSessionInputSchema', output: 'familySchema', needs: 'read', isCostly: true },
    listPrompts: {
      input: 'contentsInputSchema',
      output: 'promptListSchema',
      needs: 'read',
      page: { limit: 500 },
      isCostly: true,
    },
    listCalls: {
      input: 'contentsInputSchema',
      output: 'callListSchema',
      needs: 'read',
      page: { limit: 500 },
      isCostly: true,
    },
    listProjects: { input: 'noInputSchema', output: 'projectListSchema', needs: 'read', isCostly: true },
    pushManifest: { input: 'manifestInputSchema', output: 'manifestSchema', needs: 'write', isCostly: true },
    receivePush: { input: 'receivePushInputSchema', output: 'receivedPushSchema', needs: 'write', isCostly: true },
    withdrawSessions: { input: 'withdrawInputSchema', output: 'removedSchema', needs: 'write', isCostly: true },
    deleteSession: { input: 'sessionInputSchema', output: 'removedSchema', needs: 'write', isCostly: true },
  }),
  ...from(() => import('./groups/team.js'), {
    viewer: { input: 'noInputSchema', output: 'viewerSchema', needs: 'read' },
    watchChanges: { input: 'changesInputSchema', output: 'changesSchema', needs: 'read' },
    login: { input: 'loginInputSchema', output: 'loginOutputSchema' },
    logout: { input: 'noInputSchema', output: 'logoutOutputSchema' },
    push: { input: 'pushInputSchema', output: 'pushOutputSchema' },
    forgetSessions: { input: 'forgetInputSchema', output: 'forgetOutputSchema' },
    createToken: { input: 'createTokenInputSchema', output: 'createdTokenSchema' },
    listTokens: { input: 'noInputSchema', output: 'tokenListSchema' },
    revokeToken: { input: 'revokeTokenInputSchema', output: 'revokedTokenSchema' },
  }),
  ...from(() => import('@confer/setup'), { setup: { input: 'setupInputSchema', output: 'setupOutputSchema' } }),
  ...from(() => import('@confer/adapter-host'), {
    listAdapters: { input: 'noInputSchema', output: 'adapterListSchema' },
    addAdapter: { input: 'adapterInputSchema', output: 'adapterOutputSchema' },
    removeAdapter: { input: 'adapterInputSchema', output: 'adapterOutputSchema' },
    checkAdapters: { input: 'checkAdaptersInputSchema', output: 'checkedAdaptersSchema' },
  }),
  ...from(() => import('./groups/settings.js'), {
    getSettings: { input: 'settingsInputSchema', output: 'settingsOutputSchema' },
    setSetting: { input: 'setSettingInputSchema', output: 'settingsOutputSchema' },
  }),
};

export type OperationName = keyof typeof operations;
export type Run<Name extends OperationName> = Awaited<ReturnType<(typeof operations)[Name]['load']>>;
