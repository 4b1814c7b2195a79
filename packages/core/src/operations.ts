import type { Context } from './context.js';

type Runner = (context: Context, input: never) => Promise<unknown>;

type Access = 'read' | 'write' | 'operator';

interface Operation<R> {
  /** A remote operation may be offered to other machines. A local one acts on the caller's own. */
  scope: 'local' | 'remote';
  /** The least that a remote caller's token must allow. */
  needs?: Access;
  load(): Promise<R>;
}

/** Registers the operations that one module exports. It is loaded only when one of them runs. */
function from<Module extends Record<Name, Runner>, Name extends string>(
  load: () => Promise<Module>,
  reach: Record<Name, 'local' | Access>,
): { [N in Name]: Operation<Module[N]> } {
  const names = Object.keys(reach) as Name[];
  const entries = names.map((name) => {
    const scope = reach[name] === 'local' ? { scope: 'local' } : { scope: 'remote', needs: reach[name] };
    return [name, { ...scope, load: async () => (await load())[name] }];
  });
  return Object.fromEntries(entries);
}

/** Everything that Confer can do. The CLI, HTTP and MCP only translate to and from these. */
export const operations = {
  ...from(() => import('./groups/read.js'), {
    listSessions: 'read',
    readSession: 'read',
    streamSession: 'local',
    exportSession: 'local',
  }),
  ...from(() => import('./groups/search.js'), { searchSessions: 'read' }),
  ...from(() => import('./groups/ask.js'), { askSession: 'local', streamAsk: 'local', planAsk: 'local' }),
  ...from(() => import('./groups/manage.js'), {
    resumeCommand: 'local',
    renameSession: 'local',
    archiveSession: 'local',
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
    describeSelf: 'read',
    listWorkflows: 'local',
    browseWorkflows: 'operator',
    workflowTimeline: 'operator',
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
    createFlowSession: 'write',
    getFlowSession: 'read',
    listBuilds: 'read',
    listSessionFlows: 'read',
    describeFlow: 'read',
    listFlowRuns: 'read',
    flowStatus: 'read',
    startFlow: 'write',
    restartFlow: 'write',
    proceedFlow: 'write',
    awaitFlow: 'write',
    flowEvents: 'read',
    flowData: 'read',
    flowPayload: 'read',
    validatePayload: 'read',
    fetchForm: 'write',
    submitForm: 'write',
  }),
  ...from(() => import('./groups/pushed.js'), {
    resolveSession: 'read',
    sessionFamily: 'read',
    pushManifest: 'write',
    receivePush: 'write',
    withdrawSessions: 'write',
    deleteSession: 'write',
  }),
  ...from(() => import('./groups/team.js'), {
    viewer: 'read',
    watchChanges: 'read',
    push: 'local',
    forgetSessions: 'local',
    createToken: 'local',
    listTokens: 'local',
    revokeToken: 'local',
  }),
  ...from(() => import('./groups/setup.js'), { setup: 'local' }),
  ...from(() => import('./groups/adapters.js'), {
    listAdapters: 'local',
    addAdapter: 'local',
    removeAdapter: 'local',
    checkAdapters: 'local',
  }),
  ...from(() => import('./groups/settings.js'), { getSettings: 'local', setSetting: 'local' }),
};

export type OperationName = keyof typeof operations;
export type Run<Name extends OperationName> = Awaited<ReturnType<(typeof operations)[Name]['load']>>;
