import type { Session, SessionDetails } from '@confer/protocol';
import { REDACTED } from '@confer/protocol/internal';
import type { Context, Directory } from '@confer/sessions';
import { hasGrant, readGrant } from '../state/grant.js';
import { findTreeId, loadTree } from '../state/streams.js';
import type { FoundWorkflow } from './find.js';

export interface SessionsView {
  context: Context;
  directory: Directory;
  workflows: FoundWorkflow[];
}

export function isMember({ ownerId, plannerId, executorId, reviewerId }: FoundWorkflow['run'], id: string): boolean {
  return [ownerId, plannerId, executorId, reviewerId].includes(id);
}

/** `readsSettings` costs a read of the whole transcript. */
export async function describeSession(
  { context, directory, workflows }: SessionsView,
  session: Session,
  readsSettings: boolean,
): Promise<SessionDetails> {
  const { sessionId: id, ref, name, kind, cwd, archived, parentSessionId, relation } = session;
  const { machine, owner, origin, remote } = session;
  const treeId = remote ? undefined : await findTreeId(context, 'session', id);
  const tree = treeId ? await loadTree(context, treeId) : undefined;
  const launched = tree?.sessions.get(id);
  const worktree = tree?.worktrees.get(launched?.workspace ?? '');
  const setup = worktree && treeId && hasGrant(context, treeId) ? readGrant(context, treeId).setup : undefined;
  const { model, effort, permissionMode } = readsSettings ? await directory.settingsOf(id) : {};
  const { program, env, nativeId } = launched?.launch ?? {};
  const masked = {
    envJson: env ? JSON.stringify(Object.fromEntries(env.map((variable) => [variable, REDACTED]))) : null,
    initCmd: setup ? REDACTED : null,
    agentArgs: program ? REDACTED : null,
  };
  const createdAt = directory.createdAt(id);
  return {
    ...{ id, sessionId: id, ref, name, kind, cwd, archived, parentSessionId, relation, ...masked },
    ...(machine !== undefined && { machine, owner, origin, remote }),
    engine: launched ? 'chat' : 'tui',
    agentSessionId: launched ? (nativeId ?? null) : id,
    agentPath: program ?? null,
    worktreePath: worktree?.path ?? null,
    worktreeBaseRef: worktree ? (worktree.baseRef ?? worktree.baseCommit) : null,
    permissionMode: launched?.access ?? permissionMode ?? null,
    createdAt: createdAt ? Math.floor(Date.parse(createdAt) / 1000) : null,
    modelSettings: model || effort ? { model: model ?? null, effort: effort ?? null } : null,
    launchModelSettings: { model: launched?.model ?? null, effort: launched?.effort ?? null },
    workflowIds: workflows.flatMap(({ run }) => (isMember(run, id) ? run.id : [])),
    redactedFields: Object.entries(masked).flatMap(([field, value]) => (value ? field : [])),
    // What only VelaTerm's own window knows.
    ...{
      projectId: null,
      groupId: null,
      legacyAgentSessionId: null,
      shell: null,
      agentPresetId: null,
      hotkey: null,
      mark: null,
    },
    ...{
      collaborationMode: null,
      browserUrl: null,
      archivedAt: null,
      autoContinue: null,
      sortOrder: 0,
      collapsed: false,
      forkPending: false,
    },
    codexSettings: { serviceTier: null, personality: null },
    claudeSettings: { chrome: null },
  };
}
