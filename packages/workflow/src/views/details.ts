import type { Relative, SessionDetails } from '@confer/protocol';
import { REDACTED } from '@confer/protocol/internal';
import type { Directory } from '@confer/sessions';
import type { WorkflowContext } from '../context.js';
import { hasGrant, readGrant } from '../state/grant.js';
import type { Member } from '../state/member.js';
import { findTreeId, loadTree } from '../state/streams.js';
import type { Tree } from '../state/tree.js';

export interface SessionsView {
  context: WorkflowContext;
  directory: Directory;
  /** By session id, the workflows that it is in, oldest first. */
  workflowIds: Map<string, string[]>;
}

/** What the journal and the grant say of a launched session. */
export interface Launch extends Pick<Member, 'access' | 'model' | 'effort'> {
  program?: string;
  env?: string[];
  nativeId?: string | null;
  worktree?: { path: string; base: string };
  hasSetup: boolean;
}

export function describeLaunch(context: WorkflowContext, tree: Tree, session: Member): Launch {
  const { access, model, effort, workspace, launch } = session;
  const worktree = tree.worktrees.get(workspace ?? '');
  return {
    access,
    model,
    effort,
    program: launch.program,
    env: launch.env,
    nativeId: launch.nativeId,
    worktree: worktree && { path: worktree.path, base: worktree.baseRef ?? worktree.baseCommit },
    hasSetup: worktree !== undefined && hasGrant(context, tree.id) && Boolean(readGrant(context, tree.id).setup),
  };
}

async function findLaunch(context: WorkflowContext, { sessionId, remote }: Relative): Promise<Launch | undefined> {
  const treeId = remote ? undefined : await findTreeId(context, 'session', sessionId);
  if (!treeId) return undefined;
  const tree = await loadTree(context, treeId);
  const session = tree.sessions.get(sessionId);
  return session && describeLaunch(context, tree, session);
}

/** `readsSettings` costs a read of the whole transcript. A list gives the `launch` that it has, to save looking for it. */
export async function describeSession(
  { context, directory, workflowIds }: SessionsView,
  session: Relative,
  { readsSettings = false, launch }: { readsSettings?: boolean; launch?: Launch },
): Promise<SessionDetails> {
  const { sessionId: id, ref, name, kind, cwd, archived, parentSessionId, relation } = session;
  const { machine, owner, origin, remote } = session;
  const launched = launch ?? (await findLaunch(context, session));
  const { model, effort, permissionMode } = readsSettings ? await directory.settingsOf(id) : {};
  const { program, env, nativeId, worktree, hasSetup } = launched ?? {};
  const masked = {
    envJson: env ? JSON.stringify(Object.fromEntries(env.map((variable) => [variable, REDACTED]))) : null,
    initCmd: hasSetup ? REDACTED : null,
    agentArgs: program ? REDACTED : null,
  };
  const { createdAt } = session;
  return {
    id,
    sessionId: id,
    ref,
    name,
    kind,
    cwd,
    archived,
    parentSessionId,
    relation,
    ...masked,
    ...(machine !== undefined && { machine, owner, origin, remote }),
    continuedFromId: session.continuedFromId ?? null,
    engine: launched ? 'chat' : 'tui',
    agentSessionId: launched ? (nativeId ?? null) : id,
    agentPath: program ?? null,
    worktreePath: worktree?.path ?? null,
    worktreeBaseRef: worktree?.base ?? null,
    permissionMode: launched?.access ?? permissionMode ?? null,
    createdAt: createdAt ? Math.floor(Date.parse(createdAt) / 1000) : null,
    modelSettings: model || effort ? { model: model ?? null, effort: effort ?? null } : null,
    launchModelSettings: { model: launched?.model ?? null, effort: launched?.effort ?? null },
    workflowIds: workflowIds.get(id) ?? [],
    redactedFields: Object.entries(masked).flatMap(([field, value]) => (value ? field : [])),
    ...windowOnlyFields(),
  };
}

/** VelaTerm's `vself` gives these too, from what only its own window knows. They are here for programs that read it. */
function windowOnlyFields() {
  return {
    projectId: null,
    groupId: null,
    legacyAgentSessionId: null,
    shell: null,
    agentPresetId: null,
    hotkey: null,
    mark: null,
    collaborationMode: null,
    browserUrl: null,
    archivedAt: null,
    autoContinue: null,
    sortOrder: 0,
    collapsed: false,
    forkPending: false,
    codexSettings: { serviceTier: null, personality: null },
    claudeSettings: { chrome: null },
  } as const;
}
