import type { Context } from './context.js';

type Runner = (context: Context, input: never) => Promise<unknown>;

interface Operation<R> {
  /** A remote operation may be offered to other machines. A local one acts on the caller's own. */
  scope: 'local' | 'remote';
  load(): Promise<R>;
}

/** Registers the operations that one module exports. It is loaded only when one of them runs. */
function from<Module extends Record<Name, Runner>, Name extends string>(
  load: () => Promise<Module>,
  scopes: Record<Name, Operation<unknown>['scope']>,
): { [N in Name]: Operation<Module[N]> } {
  const names = Object.keys(scopes) as Name[];
  const entries = names.map((name) => [name, { scope: scopes[name], load: async () => (await load())[name] }]);
  return Object.fromEntries(entries);
}

/** Everything that Confer can do. The CLI, HTTP and MCP only translate to and from these. */
export const operations = {
  ...from(() => import('./groups/read.js'), {
    listSessions: 'remote',
    readSession: 'remote',
    streamSession: 'local',
    exportSession: 'local',
  }),
  ...from(() => import('./groups/search.js'), { searchSessions: 'remote' }),
  ...from(() => import('./groups/ask.js'), { askSession: 'local', streamAsk: 'local', planAsk: 'local' }),
  ...from(() => import('./groups/manage.js'), {
    resumeCommand: 'local',
    renameSession: 'local',
    archiveSession: 'local',
    forgetSessions: 'local',
    restoreSession: 'local',
    sync: 'local',
    storage: 'local',
    doctor: 'local',
  }),
  ...from(() => import('./groups/workflow-status.js'), {
    workflowStatus: 'local',
    workflowLog: 'local',
    readReport: 'local',
  }),
  ...from(() => import('./groups/handoff.js'), {
    handOff: 'local',
    resumeWorkflow: 'local',
    tell: 'local',
    inbox: 'local',
  }),
  ...from(() => import('./groups/workflow.js'), {
    describeSelf: 'remote',
    listWorkflows: 'local',
    activity: 'local',
    spawn: 'local',
    waitForWorkflow: 'local',
    waitForSession: 'local',
    supervise: 'local',
  }),
  ...from(() => import('./groups/flows.js'), {
    listFlows: 'local',
    checkFlows: 'local',
    replayFlow: 'local',
    runFlow: 'local',
    startReceiver: 'local',
    stopReceiver: 'local',
    createFlowSession: 'remote',
    getFlowSession: 'remote',
    listBuilds: 'remote',
    listSessionFlows: 'remote',
    describeFlow: 'remote',
    listFlowRuns: 'remote',
    flowStatus: 'remote',
    startFlow: 'remote',
    restartFlow: 'remote',
    proceedFlow: 'remote',
    awaitFlow: 'remote',
    flowEvents: 'remote',
    flowData: 'remote',
    flowPayload: 'remote',
    validatePayload: 'remote',
    fetchForm: 'remote',
    submitForm: 'remote',
  }),
  ...from(() => import('./groups/settings.js'), { getSettings: 'local', setSetting: 'local' }),
};

export type OperationName = keyof typeof operations;
export type Run<Name extends OperationName> = Awaited<ReturnType<(typeof operations)[Name]['load']>>;
